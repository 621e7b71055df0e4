#!/bin/sh
# Asks a person with curl and jq, and prints the answer. Exits with 4 if there is none.
#
#   HANDRAISE_KEY=… ./ask.sh 'Which queue should the importer use?' pg-boss BullMQ
set -eu

item=$(mktemp)
trap 'rm -f "$item"' EXIT

# curl tries again after a lost connection, a 429 or a 5xx. A refusal ends the script.
api() {
  path=$1
  shift
  curl -sS --retry 8 --retry-all-errors --max-time 40 -o "$item" \
    -H "Authorization: Bearer $HANDRAISE_KEY" "$@" "${HANDRAISE_URL:-http://127.0.0.1:4100}$path"
  jq -e .id "$item" >/dev/null || { jq -r .detail "$item" >&2 && exit 1; }
}

# The idempotency key makes a retry safe, and the deadline ends the wait.
api /v1/feedback -H "Idempotency-Key: $(uname -n)-$$-$(date +%s)" -d "$(
  jq -n --arg within "${WITHIN:-1h}" \
    '$ARGS.positional | {content: .[0], options: .[1:], deadline: {in: $within}}' --args -- "$@"
)"

while [ "$(jq -r .outcome "$item")" = waiting ]; do
  api "/v1/feedback/$(jq -r .id "$item")?wait=25"
done

if [ "$(jq -r .outcome "$item")" = unanswered ]; then
  echo 'Nobody answered.' >&2
  exit 4
fi
jq -r '.response | .selectedOption // .content' "$item"
