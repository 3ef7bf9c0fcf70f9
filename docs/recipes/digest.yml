# For .github/workflows in a copy of this repository. Run it once by hand, with "Start a new store" ticked.
name: digest
on:
  schedule:
    - cron: "30 6 * * *" # UTC
  workflow_dispatch:
    inputs:
      new_store:
        description: Start a new store, if there is none in the cache
        type: boolean
        default: false
permissions:
  contents: read
concurrency: digest
jobs:
  refresh:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: npm ci
      - uses: actions/cache/restore@v4
        with:
          path: state
          key: sigleg-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: sigleg-
      - id: store
        name: Check that the store is there
        env:
          NEW_STORE: ${{ inputs.new_store }}
        run: |
          if [ ! -f state/sigleg.db ] && [ "$NEW_STORE" != true ]; then
            echo "::error::The cache holds no store. Run this workflow by hand to start a new one."
            exit 1
          fi
      - id: refresh
        name: Refresh, and show this run's digest
        timeout-minutes: 300
        env:
          SIGLEG_SMTP_USER: ${{ secrets.SIGLEG_SMTP_USER }}
          SIGLEG_SMTP_PASSWORD: ${{ secrets.SIGLEG_SMTP_PASSWORD }}
        run: |
          code=0
          npx sigleg refresh --db state/sigleg.db --max-minutes 30 --quiet --format markdown \
            >>"$GITHUB_STEP_SUMMARY" || code=$?
          if [ "$code" = 3 ]; then
            echo "::warning::The digest was written, and something was put off. See this step's log."
          else
            exit "$code"
          fi
      # After a failure too, or what has been told would be told again.
      - if: always() && steps.store.outcome == 'success'
        uses: actions/cache/save@v4
        with:
          path: state
          key: sigleg-${{ github.run_id }}-${{ github.run_attempt }}
