# Settings for sigleg. All are optional: remove the # before any that you want.
# Paths are relative to this file. A flag on the command line overrides its setting.

## The store, and the folder for the digest's Markdown, JSON and Atom files.
# db: sigleg.db
# digestDir: sigleg-digest

## An email or web address, sent with each request so that the publisher can reach you.
# contact: you@example.org

## What to follow: uksi, and its drafts ukdsi. Add ssi and sdsi for Scotland, wsi and wdsi
## for Wales, nisr and nidsr for Northern Ireland.
# types: [uksi, ukdsi]

## Digests for particular readers. An instrument must meet each list, by any one of its items.
## It is kept, and marked, while too little is known to tell.
# profiles:
#   employment:
#     words: [employer, worker, minimum wage]
#   tax:
#     subjects: [income tax, corporation tax, value added tax]
#     departments: [HM Treasury, HMRC]

## Past years to fill, a little in each run. Listings are quick; full texts take five seconds each.
# backfill: 2020-2026
# listingsOnly: false

## Budgets for one run: requests for new texts and backfill, minutes, and requests for pending instruments.
# maxRequests: 200
# maxMinutes: 30
# maxRetries: 20

## Learning: the label set, how many distinct raters make a positive, and your table of Acts and topics.
# labels: default
# minRaters: 2
# actTopics: act-topics.csv

## Train a new model every so many days. It takes over the digest only if it is no worse.
# retrainDays: 30

## Mirrors of the publisher's sites, and the longest silence to wait through.
# source: https://www.legislation.gov.uk
# bulkSource: https://research.legislation.gov.uk
# timeoutSeconds: 60
