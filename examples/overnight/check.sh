# Commit, test and merge. A conflict fails the task, so its dependents go on waiting.
set -eu
git add --all
git diff --cached --quiet || git commit --quiet --message "$WORTHWHILE_TASK_ID: $1"
if [ -z "$(git rev-list night..HEAD)" ]; then
  echo "The agent changed nothing, so there is nothing to close the issue for."
  exit 1
fi
for _ in 1 2 3 4 5; do
  git rebase --quiet night
  sh -c "$TEST"
  git push --quiet . HEAD:night && exit 0 # Refused if another slot merged first.
done
exit 1
