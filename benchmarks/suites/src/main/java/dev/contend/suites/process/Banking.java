package dev.contend.suites.process;

import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.stream.IntStream;

/**
 * Accounts that are processes, and a teller for every fourth. A teller tells the payer, which tells the payee, which
 * confirms. Money only goes to a higher number, so the accounts cannot wait in a cycle. An operation is one transfer.
 */
final class Banking extends SavinaProgram {
    /** A message has the teller, the payee and the amount, in fields this wide. */
    private static final int BITS = 20;

    private static final long FIELD = (1 << BITS) - 1;

    private final Runnable think;
    private final List<RendezvousAdapter> accounts;
    private final List<RendezvousAdapter> confirmations;
    private final long[] balances;
    private final AtomicLongArray ledger;
    private final AtomicInteger tellersDone = new AtomicInteger();

    Banking(int count, Runnable think, Links links) {
        this.think = think;
        accounts = several(links.shared(), count);
        confirmations = several(links.shared(), Math.ceilDiv(count, 4));
        balances = new long[count];
        ledger = new AtomicLongArray(count);
        IntStream.range(0, count).forEach(account -> add(() -> keep(account)));
        IntStream.range(0, confirmations.size()).forEach(teller -> add(() -> order(teller)));
    }

    private void order(int teller) throws InterruptedException {
        var random = new SplittableRandom(teller);
        for (int transfer = 0; transfer < 4 * REPEATS; transfer++) {
            int payer = random.nextInt(accounts.size() - 1);
            int payee = random.nextInt(payer + 1, accounts.size());
            long amount = random.nextLong(1, 1000);
            ledger.addAndGet(payer, -amount);
            ledger.addAndGet(payee, amount);
            accounts.get(payer).send(((long) teller << (2 * BITS)) | ((long) payee << BITS) | amount);
            require(confirmations.get(teller).receive() == amount, "another amount was confirmed than was ordered");
        }
        if (tellersDone.incrementAndGet() == confirmations.size()) {
            for (RendezvousAdapter account : accounts) {
                account.send(RendezvousAdapter.END);
            }
        }
    }

    private void keep(int account) throws InterruptedException {
        RendezvousAdapter orders = accounts.get(account);
        long balance = 0;
        for (long order = orders.receive(); order != RendezvousAdapter.END; order = orders.receive()) {
            think.run();
            int payee = (int) ((order >> BITS) & FIELD);
            long amount = order & FIELD;
            if (payee == account) {
                balance += amount;
                confirmations.get((int) (order >> (2 * BITS))).send(amount);
            } else {
                balance -= amount;
                accounts.get(payee).send(order);
            }
        }
        balances[account] = balance;
    }

    @Override
    int operations() {
        return confirmations.size() * 4 * REPEATS;
    }

    @Override
    void verify() {
        for (int account = 0; account < balances.length; account++) {
            require(balances[account] == ledger.getAndSet(account, 0), "a balance differs from the tellers' ledger");
        }
        require(tellersDone.getAndSet(0) == confirmations.size(), "a teller did not finish");
    }
}
