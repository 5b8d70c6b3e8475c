# Write the outcome back to the tracker, and keep unfinished work on a branch of its own.
set -eu
if [ "$WORTHWHILE_OUTCOME" = completed ]; then
  commit=$(git rev-parse --short HEAD)
  cd "$PROJECT"
  bd close "$WORTHWHILE_TASK_ID" --reason "Merged into night as $commit."
else
  branch="unfinished/$WORTHWHILE_GRANT_ID"
  git rebase --abort 2>/dev/null || true
  git add --all
  git commit --quiet --allow-empty --message "Unfinished: $WORTHWHILE_TASK_ID"
  git branch --force "$branch"
  cd "$PROJECT"
  bd comments add "$WORTHWHILE_TASK_ID" "An attempt ended $WORTHWHILE_OUTCOME. See $branch."
fi
