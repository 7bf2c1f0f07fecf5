# Gates merge requests on performance. Include this file and extend .contend: see docs/guides/ci.md.
.contend:
  image: maven:3-eclipse-temurin-25
  interruptible: true
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  variables:
    CONTEND_REF: main
    # GitLab caches only what lies in the project's folder.
    XDG_CACHE_HOME: $CI_PROJECT_DIR/.cache
  cache:
    key: contend-$CI_JOB_NAME_SLUG-$CI_MERGE_REQUEST_DIFF_BASE_SHA
    paths:
      - .cache/contend/builds
    when: always
  script:
    - contend=$(mktemp -d)
    - git init --quiet "$contend"
    - git -C "$contend" fetch --quiet --depth=1 "${CONTEND_REPOSITORY:?must be the address of the Contend repository}" "$CONTEND_REF"
    - git -C "$contend" checkout --quiet FETCH_HEAD
    # A merged-results pipeline has the target's newest commits in it, so the base must have them too.
    - base=${CONTEND_BASE:-${CI_MERGE_REQUEST_TARGET_BRANCH_SHA:-$CI_MERGE_REQUEST_DIFF_BASE_SHA}}
    - |
      if ! git cat-file -e "$base^{commit}" 2>/dev/null; then
        git fetch --quiet --no-tags --depth=1 origin "$base"
        base=$(git rev-parse "FETCH_HEAD^{commit}")
      fi
    - set -- --base "$base" --out contend-results --jvm "${JAVA_HOME:+$JAVA_HOME/bin/}java"
    # The jobs of parallel:matrix are numbered too, but each must gate everything. Only those of "parallel: N" are named so.
    - |
      part=${CI_NODE_INDEX:-1}/${CI_NODE_TOTAL:-1}
      case $CI_JOB_NAME in *" $part") set -- "$@" --shard "$part" ;; esac
    - '"$contend/scripts/contend" check "$@"'
  artifacts:
    when: always
    paths:
      - contend-results/
    reports:
      junit: contend-results/comparison.xml
