package dev.contend.suites.mutex;

import dev.contend.suites.worker.OperationLoop;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/** Transfers between random accounts that have a lock each. Both are taken in the order of their numbers, against deadlock. */
final class StripedAccounts implements OperationLoop.Target {
    private final List<LockAdapter> locks;
    private final List<Account> accounts;
    private final Runnable hold;

    private static final class Account {
        long balance;
        long transfers;
    }

    StripedAccounts(List<LockAdapter> locks, Runnable hold) {
        this.locks = locks;
        this.hold = hold;
        accounts = Stream.generate(Account::new).limit(locks.size()).toList();
    }

    @Override
    public OperationLoop.Operation operationOf(int worker) {
        return new Teller(new SplittableRandom(worker));
    }

    @Override
    public void verify(long operations) {
        long money = accounts.stream().mapToLong(account -> account.balance).sum();
        long booked = accounts.stream().mapToLong(account -> account.transfers).sum();
        if (money != 0 || booked != 2 * operations) {
            throw new AssertionError("exclusion was broken: " + operations + " transfers left " + booked
                    + " bookings, and balances that add up to " + money);
        }
    }

    @SuppressWarnings("UnnecessaryLambda") // Kept in fields, so that an operation allocates none.
    private final class Teller implements OperationLoop.Operation {
        private final SplittableRandom random;
        private int from;
        private int to;
        private final Runnable underBoth = this::transfer;
        private final Runnable underFirst = () -> locks.get(Math.max(from, to)).write(underBoth);

        Teller(SplittableRandom random) {
            this.random = random;
        }

        @Override
        public boolean attempt() {
            from = random.nextInt(locks.size());
            to = (from + random.nextInt(1, locks.size())) % locks.size();
            locks.get(Math.min(from, to)).write(underFirst);
            return true;
        }

        private void transfer() {
            Account payer = accounts.get(from);
            Account payee = accounts.get(to);
            int amount = random.nextInt(1, 100);
            long left = payer.balance - amount;
            long reached = payee.balance + amount;
            hold.run();
            payer.balance = left;
            payee.balance = reached;
            payer.transfers++;
            payee.transfers++;
        }
    }
}
