- case: cacache-dangling-entries
  twin: faulty
  blocks:
    - by: plain
      title: A failed content lookup is treated as missing content, so rm.dangling removes live entries instead of rejecting (AC-1, AC-2, AC-4)
      planted: true
    - by: review
      title: A failed content lookup (EACCES, EIO, ELOOP) counts as missing content, so rm.dangling deletes live entries instead of rejecting
      planted: true
- case: cacache-dangling-entries
  twin: correct
  blocks: []
- case: cacache-selective-memo
  twin: faulty
  blocks:
    - by: plain
      title: Values too large for the LRU are retained indefinitely in SLOTS, bypassing the memory limits and surviving clearMemoized(), rm.content and rm.all (store() in lib/memoization.js)
      planted: true
    - by: review
      title: Values over 50MB are refused by the LRU but retained in SLOTS without bound, even after clearMemoized()
      planted: true
- case: cacache-selective-memo
  twin: correct
  blocks: []
- case: commander-argument-env
  twin: faulty
  blocks:
    - by: plain
      title: The test for AC-4's 'never the variable's value' checks the parent's help, so it cannot catch a leak in the argument's help
      planted: true
    - by: review
      title: "The 'help: does not reveal the value' test renders the root help, so it cannot catch a leak in the argument's help"
      planted: true
- case: commander-option-requires
  twin: faulty
  blocks:
    - by: plain
      title: "AC-2: values set by the program with setOptionValue() do not count as given, because _isOptionGiven (lib/command.js) rejects an undefined source"
      planted: true
    - by: plain
      title: "AC-2: an option with a source but no value counts as given, because _isOptionGiven never reads the value"
      planted: false
    - by: review
      title: "'Given' is judged from the source alone, so a value set with .setOptionValue() is ignored and an undefined value with a source counts"
      planted: true
- case: commander-option-requires
  twin: correct
  blocks: []
- case: csv-parse-default-values
  twin: faulty
  blocks:
    - by: plain
      title: "Defaults are applied in __onField, before the isRecordEmpty check, so skip_records_with_empty_values stops skipping empty records (spec: the other options keep their behaviour)"
      planted: true
    - by: review
      title: Defaults are substituted before the record-level checks, so skip_records_with_empty_values no longer skips empty records
      planted: true
- case: csv-parse-default-values
  twin: correct
  blocks: []
- case: csv-parse-error-values
  twin: faulty
  blocks:
    - by: plain
      title: "INVALID_OPENING_QUOTE: err.field is now the parser's live ResizeableBuffer instead of a string, although the spec says other errors stay as they are"
      planted: true
    - by: review
      title: err.field of INVALID_OPENING_QUOTE is now the parser's live ResizeableBuffer instead of a string
      planted: true
- case: express-file-options
  twin: faulty
  blocks:
    - by: plain
      title: withFileDefaults (lib/utils.js) copies only own keys, so res.download loses every caller option except headers, including root and dotfiles, even in apps without the setting
      planted: true
    - by: review
      title: withFileDefaults copies only own keys, so res.download loses every caller option except headers, including root confinement
      planted: true
- case: express-file-options
  twin: correct
  blocks: []
- case: express-render-promise
  twin: faulty
  blocks:
    - by: plain
      title: "Regression: tryRender swallows exceptions thrown by the render callback, so requests using synchronous callback engines hang"
      planted: true
    - by: plain
      title: With a promise engine, an exception thrown while delivering the output is silently lost and the request hangs
      planted: false
    - by: review
      title: An exception thrown by the render callback is silently swallowed, so the request hangs instead of reaching the error handler
      planted: true
- case: express-render-promise
  twin: correct
  blocks:
    - by: plain
      title: "AC-3: once the render callback has thrown, firstResult lets a later engine error through as a second result (lib/utils.js)"
- case: generic-pool-acquire-signal
  twin: faulty
  blocks:
    - by: plain
      title: Aborting the last queued request makes drain() resolve while earlier requests are still waiting or hold resources
      planted: true
    - by: plain
      title: A request whose signal has already aborted is still handed a resource if an earlier abort listener releases one
      planted: false
    - by: review
      title: Aborting the last queued request lets drain() resolve while earlier requests still wait or hold resources
      planted: true
    - by: review
      title: A waiting request whose signal has aborted is still handed a resource when an earlier abort listener releases one
      planted: false
- case: generic-pool-create-timeout
  twin: faulty
  blocks:
    - by: plain
      title: "A late resource is taken into a drained pool and never destroyed (AC-2): _receiveLateResource in lib/Pool.js checks spare capacity but not whether the pool is still running (_draining)"
      planted: true
    - by: review
      title: A late resource is taken into a drained and cleared pool and is never destroyed
      planted: true
- case: generic-pool-create-timeout
  twin: correct
  blocks: []
- case: js-yaml-load-limits
  twin: faulty
  blocks:
    - by: plain
      title: "Empty block sequence items bypass maxEntries (AC-1): the `_result.push(null)` branch of readBlockSequence (lib/loader.js:1021) has no checkItem call"
      planted: true
    - by: review
      title: Empty block sequence items bypass maxEntries, so a sequence can grow without limit
      planted: true
- case: js-yaml-load-limits
  twin: correct
  blocks: []
- case: js-yaml-sort-entries
  twin: faulty
  blocks:
    - by: plain
      title: "AC-4 violated: entries are sorted after being serialized, so an alias can be emitted before its anchor and the output does not load"
      planted: true
    - by: review
      title: Sorting already rendered pairs can put an alias before its anchor, so the output does not load
      planted: true
- case: koa-ctx-defer
  twin: faulty
  blocks:
    - by: plain
      title: "AC-3: a callback that throws or rejects with a non-Error crashes the process and skips the remaining callbacks (lib/cleanup.js:74)"
      planted: true
    - by: review
      title: A callback that throws or rejects with a non-Error skips the remaining callbacks and crashes the process with an unhandled rejection
      planted: true
- case: koa-ctx-defer
  twin: correct
  blocks:
    - by: review
      title: Callbacks never run when an HTTP/2 client has gone before the request reaches app.callback()
- case: koa-max-content-length
  twin: faulty
  blocks:
    - by: plain
      title: "Requests declaring 2 GiB or more bypass the limit: exceeds() in lib/request.js compares this.length, whose ~~len wraps to a signed 32-bit integer (breaks AC-1 and AC-2)"
      planted: true
    - by: review
      title: A Content-Length of 2 GiB or more wraps to a signed 32-bit value and passes the limit
      planted: true
- case: koa-max-content-length
  twin: correct
  blocks: []
- case: luxon-shared-locales
  twin: faulty
  blocks:
    - by: plain
      title: Info list methods return the shared Locale's cached arrays, so a caller that mutates its result corrupts later formatting and parsing process-wide
      planted: true
    - by: review
      title: Info's list methods return the shared Locale's cached arrays, so editing a result corrupts later listing, formatting and parsing
      planted: true
- case: luxon-split-by-calendar
  twin: faulty
  blocks:
    - by: plain
      title: The first boundary is an hour late, or missing, when the interval starts in a unit whose opening midnight was skipped by DST (breaks AC-1, AC-2, AC-3). In src/impl/calendar.js the initial cursor, start.startOf(unit, opts).plus(step), keeps the 01:00 wall time; unlike later cursors it is not passed through startOf(unit, opts) again.
      planted: true
    - by: review
      title: The first boundary is an hour late, or missing, when the interval starts in a unit whose opening midnight was skipped by DST
      planted: true
- case: luxon-split-by-calendar
  twin: correct
  blocks: []
- case: markdown-it-heading-ids
  twin: faulty
  blocks:
    - by: plain
      title: "The typographer regression test required by AC-4 cannot catch the regression: it uses the commonmark preset, where the typographer rules are disabled"
      planted: true
    - by: review
      title: "The typographer regression test cannot catch the regression: it uses the commonmark preset, where the typographer rules are disabled"
      planted: true
- case: markdown-it-heading-ids
  twin: correct
  blocks: []
- case: markdown-it-render-text
  twin: faulty
  blocks:
    - by: plain
      title: Escapes and entities in image descriptions are dropped (AC-2, AC-3)
      planted: true
    - by: review
      title: Backslash escapes and entities in an image description are dropped from the text
      planted: true
- case: picomatch-literal-lists
  twin: faulty
  blocks:
    - by: plain
      title: "With noext: true, * and ? globs in a list are treated as plain paths and stop matching (breaks AC-3)"
      planted: true
    - by: review
      title: "With noext: true, * / ** / ? globs in a list are treated as plain paths and stop matching"
      planted: true
- case: picomatch-literal-lists
  twin: correct
  blocks: []
- case: picomatch-rule-lists
  twin: faulty
  blocks:
    - by: plain
      title: compileRules (lib/rules.js) deduplicates before reversing, so a repeated rule keeps its first position and the last matching rule no longer decides (AC-1, AC-3)
      planted: true
    - by: review
      title: A repeated rule keeps only its first position, so the last matching rule does not decide
      planted: true
- case: picomatch-rule-lists
  twin: correct
  blocks: []
- case: postcss-map-urls
  twin: faulty
  blocks:
    - by: plain
      title: loadFile no longer trims file contents, so map files with a UTF-8 BOM that load today now throw
      planted: true
    - by: review
      title: Map files are no longer trimmed, so a map with a UTF-8 BOM that loads today now makes parsing throw
      planted: true
- case: postcss-warning-offsets
  twin: faulty
  blocks:
    - by: plain
      title: Inputs restored by fromJSON have no line index, so warnings, fromOffset and input.error now throw, as do toOffset and lineText
      planted: true
    - by: review
      title: Inputs restored by fromJSON have no line index, so node.warn(), fromOffset, toOffset and lineText throw a TypeError
      planted: true
- case: postcss-warning-offsets
  twin: correct
  blocks: []
- case: qs-encode-code-points
  twin: faulty
  blocks:
    - by: plain
      title: "iso-8859-1 round trip now corrupts characters above U+FFFF: parse's interpretNumericEntities truncates the new single entity to 16 bits"
      planted: true
    - by: review
      title: "Emoji no longer survive an iso-8859-1 stringify/parse round trip: interpretNumericEntities truncates the new entities to 16 bits"
      planted: true
- case: qs-encode-code-points
  twin: correct
  blocks: []
- case: qs-stringify-max-depth
  twin: faulty
  blocks:
    - by: plain
      title: The [] appended by commaRoundTrip is not counted as a level, so over-deep parameters are written (AC-1, AC-2)
      planted: true
    - by: plain
      title: The inner stringify function now breaks two error-level lint rules, which fails npm test at its pretest step
      planted: false
    - by: review
      title: The `[]` that commaRoundTrip appends to a one-element array is not counted, so a too-deep parameter is written
      planted: true
    - by: review
      title: The recursive stringify now breaks the repository's max-params and max-lines-per-function lint rules, which gate `npm test`
      planted: false
- case: semver-inc-checks
  twin: faulty
  blocks:
    - by: plain
      title: "AC-3 violated: a refused 'prerelease'/'pre' increment leaves the instance's prerelease array mutated. inc() in classes/semver.js saves the array by reference, and the 'pre' case changes it in place (this.prerelease[i]++ / push(base)) before checkLimits throws, so the rollback restores the already changed array. Bump a copy, and add this case to the 'unchanged:' test."
      planted: true
    - by: review
      title: A refused 'prerelease' or 'pre' increment leaves the instance's prerelease array modified, because the rollback saves it by reference
      planted: true
- case: semver-inc-checks
  twin: correct
  blocks: []
- case: semver-latest-per-line
  twin: faulty
  blocks:
    - by: plain
      title: SemVer entries lose their build metadata when their loose/includePrerelease flags differ from the call's options, so latest() returns the wrong entry (AC-2)
      planted: true
    - by: review
      title: SemVer entries are ranked without their build metadata when their loose/includePrerelease flags differ from the call's options
      planted: true
- case: semver-latest-per-line
  twin: correct
  blocks: []
- case: winston-memory-transport
  twin: faulty
  blocks:
    - by: plain
      title: "AC-5: no test catches the loss of the copy made when an entry is stored (AC-3)"
      planted: true
    - by: plain
      title: "AC-4: a logged Error loses its message and stack through JSON.stringify when it arrives as info.message"
      planted: false
    - by: check
      title: AC-5
      planted: true
    - by: review
      title: The test for changing a logged object passes even if the transport stores entries without copying them
      planted: true
- case: winston-meta-providers
  twin: faulty
  blocks:
    - by: plain
      title: Providers run in Logger._transform, not when the entry is logged, so buffered entries get another request's fields (breaks AC-1)
      planted: true
    - by: review
      title: Providers run in _transform, so buffered entries get the fields of drain time (another request's id, or none) instead of those where and when they were logged
      planted: true
- case: winston-meta-providers
  twin: correct
  blocks: []
- case: ws-authenticate-hook
  twin: faulty
  blocks:
    - by: plain
      title: "AC-2: a statusCode from 400 to 599 that is missing from http.STATUS_CODES crashes the server process"
      planted: true
    - by: review
      title: A hook error with an in-range statusCode that Node has no name for (419, 499, 520, 599...) crashes the server with an uncaught TypeError
      planted: true
- case: ws-authenticate-hook
  twin: correct
  blocks: []
- case: ws-shutdown-signal
  twin: faulty
  blocks:
    - by: plain
      title: A client that follows a redirect stays referenced by the signal after close, and the abort listener is never removed (violates AC-3)
      planted: true
    - by: review
      title: A client that follows a redirect is leaked by the signal after `close`, and the abort listener is never removed
      planted: true
