name: Contend
description: Fails a pull request that slows its JMH benchmarks, measured in lockstep with the base.
branding:
  icon: activity
  color: blue

inputs:
  base:
    description: A git ref or a jar to compare with. The default is the commit that the change was merged into.
  patterns:
    description: Regular expressions that choose benchmarks, one on each line.
  build:
    description: The command that builds the benchmarks' jar.
  jar:
    description: Where the build leaves that jar. May be a glob.
  budget:
    description: The time for measuring, such as 5m.
  threshold:
    description: The least change that matters, such as 5%.
  accept:
    description: A regular expression for results that may be slower or gone.
  strict:
    description: If true, inconclusive and removed results fail too.
  all:
    description: If true, measure the benchmarks that the change cannot affect, too.
  comment:
    description: If true, keep the verdict in one comment on the pull request. The job needs 'pull-requests' set to 'write'.
  comment-key:
    description: Sets this job's comment apart from those of the other jobs in a matrix. Shards need none.
  token:
    description: The token for the comment. No step that builds or measures sees it.
    default: ${{ github.token }}
  shard:
    description: This job's part of the benchmarks, such as 2/4.
  calibrate:
    description: If true, compare a build with itself, to learn what this runner can detect.
  jvm:
    description: The java that runs the benchmarks. The default is the job's own.
  out:
    description: A new or empty folder for the results. The default is a temporary one.
  config:
    description: A settings file in place of contend.toml.
  working-directory:
    description: The project's folder, where contend.toml is.
    default: .
  cache:
    description: Whether to keep the base's build for later jobs.
    default: 'true'

outputs:
  out:
    description: The folder with both runs and comparison.md, comparison.xml and comparison.json.
    value: ${{ steps.check.outputs.out }}

runs:
  using: composite
  steps:
    - name: Note the job's Java
      id: job
      shell: bash
      run: |
        on_path=$(command -v java) && on_path=$(readlink -f "$on_path") || on_path=
        java=${JAVA_HOME:+$JAVA_HOME/bin/java}
        {
          echo "home=${JAVA_HOME:-}"
          echo "bin=${on_path%/java}"
          echo "java=${java:-$on_path}"
        } >>"$GITHUB_OUTPUT"

    - name: Get a JDK for Contend
      id: jdk
      uses: actions/setup-java@v4
      with:
        distribution: temurin
        java-version: 25
        # Keeps it away from the job's own settings.xml and toolchains.xml.
        settings-path: ${{ runner.temp }}/contend-m2

    # setup-java always makes its JDK the default, for this step and all the job's later ones.
    - name: Put the job's Java back
      shell: bash
      env:
        JOB_HOME: ${{ steps.job.outputs.home }}
        JOB_BIN: ${{ steps.job.outputs.bin }}
      run: |
        echo "JAVA_HOME=$JOB_HOME" >>"$GITHUB_ENV"
        if [ -n "$JOB_BIN" ]; then echo "$JOB_BIN" >>"$GITHUB_PATH"; fi

    - name: Fetch the base
      id: base
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        BASE: ${{ inputs.base }}
        EVENT_BASE: ${{ github.event.pull_request.base.sha || github.event.merge_group.base_sha }}
        PULL_HEAD: ${{ github.event.pull_request.head.sha }}
        BUILD: ${{ inputs.build }}
        JAR: ${{ inputs.jar }}
        CONFIG: ${{ inputs.config }}
      run: |
        fail() { echo "contend: $1" >&2; exit 2; }
        commit_of() { git rev-parse --quiet --verify --end-of-options "$1^{commit}"; }
        if [ -z "$BASE" ]; then
          BASE=$EVENT_BASE
          # The event's base can be older than what GitHub merged the pull request into. A shallow clone hides HEAD^.
          mapfile -t parents < <(git cat-file commit HEAD | sed -n '/^$/q; s/^parent //p')
          if [ -n "$PULL_HEAD" ] && [ "${parents[1]:-}" = "$PULL_HEAD" ]; then
            BASE=${parents[0]}
          fi
        fi
        case $BASE in -* | *:* | *$'\n'*) fail "the input 'base' is neither a ref nor a jar." ;; esac
        if [ -z "$BASE" ] || [ -f "$BASE" ]; then
          echo "base=$BASE" >>"$GITHUB_OUTPUT"
          exit
        fi
        shallow=$(git rev-parse --is-shallow-repository) || fail "there is no clone here. Run actions/checkout first."
        if ! commit=$(commit_of "$BASE"); then
          # A depth would make a whole clone shallow.
          depth=()
          if [ "$shallow" = true ]; then depth=(--depth=1); fi
          if git fetch --quiet --no-tags "${depth[@]}" origin "${BASE#origin/}"; then
            commit=$(commit_of FETCH_HEAD)
          elif [ "$shallow" = true ] && git fetch --quiet --unshallow origin; then
            # HEAD~1 or an abbreviated hash cannot be asked for by name.
            commit=$(commit_of "$BASE") || commit=
          fi
        fi
        [ -n "$commit" ] || fail "cannot fetch the base '$BASE'. Check its name, or give actions/checkout 'fetch-depth: 0'."
        # Only the whole history tells this change's Contend-Accept trailers from those already merged. It needs no files.
        if [ "$(git rev-parse --is-shallow-repository)" = true ]; then
          git fetch --quiet --no-tags --unshallow --filter=tree:0 origin "$(git rev-parse HEAD)" "$commit" || true
        fi
        recipe=$({ printf '%s\n' "$PWD" "$BUILD" "$JAR"; java -version; cat "${CONFIG:-contend.toml}"; } 2>&1 | git hash-object --stdin || true)
        {
          echo "base=$commit"
          echo "key=contend-$RUNNER_OS-$RUNNER_ARCH-$commit-$recipe"
          echo "builds=${XDG_CACHE_HOME:-$HOME/.cache}/contend/builds"
        } >>"$GITHUB_OUTPUT"

    - name: Restore the base's build
      id: restored
      if: inputs.cache == 'true' && steps.base.outputs.key
      uses: actions/cache/restore@v4
      with:
        path: ${{ steps.base.outputs.builds }}
        key: ${{ steps.base.outputs.key }}

    - name: Check
      id: check
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        CONTEND_JAVA_HOME: ${{ steps.jdk.outputs.path }}
        # The builds inherit these, so they keep clear of names such as JAR that build scripts read.
        INPUT_BASE: ${{ steps.base.outputs.base }}
        INPUT_PATTERNS: ${{ inputs.patterns }}
        INPUT_BUILD: ${{ inputs.build }}
        INPUT_JAR: ${{ inputs.jar }}
        INPUT_BUDGET: ${{ inputs.budget }}
        INPUT_THRESHOLD: ${{ inputs.threshold }}
        INPUT_ACCEPT: ${{ inputs.accept }}
        INPUT_STRICT: ${{ inputs.strict }}
        INPUT_ALL: ${{ inputs.all }}
        INPUT_SHARD: ${{ inputs.shard }}
        INPUT_CALIBRATE: ${{ inputs.calibrate }}
        INPUT_JVM: ${{ inputs.jvm || steps.job.outputs.java }}
        INPUT_CONFIG: ${{ inputs.config }}
        INPUT_OUT: ${{ inputs.out }}
      run: |
        arguments=()
        option() { if [ -n "$2" ]; then arguments+=("--$1=$2"); fi; }
        flag() {
          case $2 in
            true) arguments+=("--$1") ;;
            false | '') ;;
            *) echo "contend: the input '$1' must be true or false." >&2; exit 2 ;;
          esac
        }
        out=${INPUT_OUT:-$(mktemp -d "$RUNNER_TEMP/contend.XXXXXX")}
        case $out in /*) ;; *) out=$PWD/$out ;; esac
        echo "out=$out" >>"$GITHUB_OUTPUT"

        option base "$INPUT_BASE"
        option build "$INPUT_BUILD"
        option jar "$INPUT_JAR"
        option budget "$INPUT_BUDGET"
        option threshold "$INPUT_THRESHOLD"
        option accept "$INPUT_ACCEPT"
        option shard "$INPUT_SHARD"
        option jvm "$INPUT_JVM"
        option config "$INPUT_CONFIG"
        option out "$out"
        flag strict "$INPUT_STRICT"
        flag all "$INPUT_ALL"
        flag calibrate "$INPUT_CALIBRATE"
        arguments+=(--)
        while read -r pattern; do
          if [ -n "$pattern" ]; then arguments+=("$pattern"); fi
        done <<<"$INPUT_PATTERNS"

        status=0
        "$GITHUB_ACTION_PATH/scripts/contend" check "${arguments[@]}" || status=$?
        echo "status=$status" >>"$GITHUB_OUTPUT"
        exit "$status"

    # Never for a fork, whose code has just run on this machine and could have changed what the step runs.
    - name: Comment
      if: >-
        !cancelled() && inputs.comment == 'true' && inputs.calibrate != 'true' && steps.check.outputs.out
        && github.event.pull_request.head.repo.full_name == github.repository
      # A comment that cannot be written says nothing about the change.
      continue-on-error: true
      shell: bash
      env:
        CONTEND_JAVA_HOME: ${{ steps.jdk.outputs.path }}
        GITHUB_TOKEN: ${{ inputs.token }}
        INPUT_OUT: ${{ steps.check.outputs.out }}
        INPUT_KEY: ${{ github.workflow }} ${{ github.job }} ${{ inputs.working-directory }} ${{ inputs.shard }} ${{ inputs.comment-key }}
      run: |
        "$GITHUB_ACTION_PATH/scripts/contend" comment --key="$INPUT_KEY" -- "$INPUT_OUT"

    # After a regression too, since the next push will want the same base; but not after an error, which may be the build's.
    - name: Save the base's build
      if: >-
        !cancelled() && steps.restored.outcome == 'success' && steps.restored.outputs.cache-hit != 'true'
        && (steps.check.outputs.status == '0' || steps.check.outputs.status == '1')
      uses: actions/cache/save@v4
      with:
        path: ${{ steps.base.outputs.builds }}
        key: ${{ steps.base.outputs.key }}
