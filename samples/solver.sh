#!/bin/sh
# Stands in for a solver: reads its parameters, works for a moment, and calls back.
# A stress analysis does not converge on a coarse mesh.
set -eu
parameters=$(cat)
sleep 0.5

status=SUCCESS message="$1 is done"
case "$1 $parameters" in
  stress*'"mesh":"coarse"'*) status=FAILED message='No convergence: the mesh is too coarse' ;;
esac

curl --silent --show-error --fail --retry 5 --retry-connrefused "$SLUICE_CALLBACK_URL" \
  --header 'Content-Type: application/json' --header 'Sluice-Standard-Names: true' --data @- <<END
{"asyncTaskId": "$SLUICE_ASYNC_TASK_ID", "status": "$status", "message": "$message"}
END
