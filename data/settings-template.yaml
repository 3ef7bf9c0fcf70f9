# Settings for sigleg. All are optional: remove the # before any that you want.
# Paths, and the default store, are relative to this file. A flag on the command line overrides its setting.

## The store, and the folder for the digest's files.
# db: sigleg.db
# digestDir: sigleg-digest

## An email or web address, sent with each request so that the publisher can reach you.
# contact: you@example.org

## What to follow: uksi, and its drafts ukdsi. Add ssi and sdsi for Scotland, wsi and wdsi
## for Wales, nisr and nidsr for Northern Ireland.
# types: [uksi, ukdsi]

## What is worth reading: a reading budget, a recall such as 90%, or a share such as top 10%.
## Unset, the starter keeps about a quarter, and a ranker aims at 85%.
# cut: 10/week

## Digests for teams. An instrument must meet each of areas, subjects, departments and words that is given.
## Whatever amends, commences, revokes or is made under something in watch is always shown.
## webhook is the NAME of an environment variable that holds a Slack or Teams address.
# profiles:
#   employment:
#     areas: [employment]
#     watch: [Employment Rights Act 2025, TUPE]
#     exclude: [Northern Ireland]
#     cut: 95%
#     email: [employment@example.org]
#     webhook: EMPLOYMENT_SLACK
#   tax:
#     subjects: [income tax, corporation tax, value added tax]
#     departments: [HM Treasury, HMRC]

## For mail. A user and password go in SIGLEG_SMTP_USER and SIGLEG_SMTP_PASSWORD, never here.
# smtp: smtp://mail.example.org:587
# mailFrom: digest@example.org

## Past years to fill, a little in each run. Listings are quick; full texts take five seconds each.
# backfill: 2020-2026
# listingsOnly: false

## Also fetch Explanatory Memoranda, which the impact model reads.
# memoranda: false

## Budgets for one run: requests for texts and listings, minutes, and requests for pending instruments.
## Unset, new instruments have no limit, and the rest have 200 requests.
# maxRequests: 200
# maxMinutes: 30
# maxRetries: 20

## Learning: the label set, how many distinct raters make a positive, and your table of Acts and topics.
# labels: default
# minRaters: 2
# actTopics: act-topics.csv

## Raters are the firms that one directory lists in every one of these years. Or admit them all.
# raterYears: 2019-2026
# allFirms: false

## Keep to evidence from before a day, or from within so many months of an instrument's making.
## Instruments younger than minAgeMonths at the last harvest are left out of training.
# labelsBefore: 2026-01-01
# labelsWithinMonths: 12
# minAgeMonths: 3

## Your table of short names, such as TUPE, and the instruments that they stand for.
# aliases: aliases.csv

## Harvesters. refresh runs those that are set up here, after it has written the digest.
# crawl: true
# pageBudget: 100
# crawlDelaySeconds: 1
# siteSeconds: 600
# allowPrivateHosts: false
# savedPages: [saved-pages]

## brave, serpapi or searxng. Keys go in SIGLEG_BRAVE_KEY or SIGLEG_SERPAPI_KEY, never here.
## The address belongs to the provider named beside it, or to SearXNG if none is.
# search: searxng
# searchUrl: https://searx.example.org
# searchVariants: [quoted, subset-quoted]
# searchYears: 2020-2026
# searchDelaySeconds: 1
# maxQueries: 100

## Train a new model every so many days. It takes over the digest only if it is no worse.
# retrainDays: 30

## For sources, features and learners of your own, name their JavaScript module in a line such as
## "parts: parts.mjs".

## Mirrors of the publisher's sites, and the longest silence to wait through.
# source: https://www.legislation.gov.uk
# bulkSource: https://research.legislation.gov.uk
# timeoutSeconds: 60
