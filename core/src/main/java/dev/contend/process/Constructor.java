package dev.contend.process;

/** The three ways to compose processes. */
enum Constructor {
    SEQ("Seq"),
    PAR("Par"),
    FORK("Fork");

    final String title;

    Constructor(String title) {
        this.title = title;
    }
}
