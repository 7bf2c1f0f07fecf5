# Sourced by the other scripts, and by the archive's bin/contend. Finds a JDK of version 25 or later, and runs things on it.

is_jdk_25() {
  [ -x "$1/bin/javac" ] && [ -f "$1/release" ] || return 1
  while IFS='="' read -r key _ version _; do
    if [ "$key" = JAVA_VERSION ]; then
      [ "${version%%[!0-9]*}" -ge 25 ]
      return
    fi
  done <"$1/release"
  return 1
}

use_first_jdk_25() {
  for candidate in "$@"; do
    if is_jdk_25 "$candidate"; then
      JAVA_HOME=$candidate
      export JAVA_HOME
      return
    fi
  done
  return 1
}

home_of_java_on_path() {
  launcher=$(command -v java) && launcher=$(readlink -f "$launcher") && echo "${launcher%/bin/java}"
}

# Sets JAVA_HOME, or fails with advice.
find_jdk() {
  use_first_jdk_25 "${JAVA_HOME:-}" ||
    use_first_jdk_25 "$(home_of_java_on_path)" \
      /usr/lib/jvm/* /usr/lib64/jvm/* /usr/java/* /opt/java/* /opt/jdk* \
      "${SDKMAN_DIR:-${HOME:-}/.sdkman}"/candidates/java/* "${HOME:-}"/.jdks/* \
      /opt/homebrew/opt/openjdk*/libexec/openjdk.jdk/Contents/Home ||
    use_first_jdk_25 "$(/usr/libexec/java_home -v 25+ 2>/dev/null)" ||
    {
      echo "contend: no JDK 25 found. Install one (https://adoptium.net, or 'sdk install java 25-tem'), or set JAVA_HOME." >&2
      return 1
    }
}

# In a subshell, since the builds that "check" runs need the caller's own JAVA_HOME.
jdk_for_contend() (
  JAVA_HOME=${CONTEND_JAVA_HOME:-${JAVA_HOME:-}} && find_jdk && printf '%s\n' "$JAVA_HOME"
)

# Takes the JDK, the jar and the command's arguments.
exec_contend() {
  contend_jdk=$1
  shift
  # The harness mostly waits. These flags keep its compiler and collector out of the forks' way.
  exec "$contend_jdk/bin/java" -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -jar "$@"
}

# Maven 3.8 otherwise greets JDK 25 with warnings about its own libraries.
maven() {
  if ! command -v mvn >/dev/null; then
    echo "contend: building needs Maven 3.8.7 or later. Install it from your package manager or https://maven.apache.org." >&2
    return 1
  fi
  MAVEN_OPTS="--enable-native-access=ALL-UNNAMED --sun-misc-unsafe-memory-access=allow -XX:TieredStopAtLevel=1 ${MAVEN_OPTS:-}" \
    mvn --batch-mode --no-transfer-progress "$@"
}
