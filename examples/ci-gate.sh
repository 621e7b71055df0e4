#!/bin/sh
# A CI step that passes only if a person says Ship. It needs ask.sh beside it.
#
#   HANDRAISE_KEY=… WITHIN=30m ./ci-gate.sh v2.4.0 && ./deploy
set -eu

release=${1:?Name the release.}

# With no answer in time, or on any error, ask.sh fails and so does this step.
answer=$("$(dirname "$0")/ask.sh" "Ship $release to production?" Ship Hold)

if [ "$answer" != Ship ]; then
  printf 'Not shipping %s. The answer was: %s\n' "$release" "$answer" >&2
  exit 3
fi
printf 'Shipping %s.\n' "$release"
