#!/bin/bash
# Runs the program of the attempt whose folder is the working directory, at most once, and records how it ended.
# Only a parent learns an exit status, and Sluice may be down, or on another machine, when the program ends.

if ! rm .queued; then
    echo 'Sluice: this attempt was cancelled, or has been started already.' >&2
    exit 1
fi
if [[ -n ${SLURM_JOB_ID:-} ]]; then echo "$SLURM_JOB_ID" >.job; fi

program() {
    while IFS= read -r -d '' variable; do export "${variable?}"; done <.environment
    words=()
    while IFS= read -r -d '' word; do words+=("$word"); done <.arguments
    exec <input.json
    cd "${words[0]}" && exec "${words[@]:1}"
}

# A program that is told to stop may still exit with 0, which must not pass for success.
trap ': >.stopped' TERM
(program)
status=$?
echo "$status" >.status
exit "$status"
