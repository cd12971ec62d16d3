# The held-out commits of docs/review-quality.md, with every blocking finding. Faults, findings and labels are a model's words.
- project: BurntSushi/toml
  commit: "4223137ff1f96bc65e65b11b6deff32052b127bb"
  lines: 194
  repair: "0e879cbdab1075e5622c5c91581eb5e417e6fc1a"
  fault: "Decoding `a = {b.a = 1, b = 2, b.c = 3}` panics with an interface conversion error, where it did not panic before. The new loop in valueInlineTable that walks the dotted key's context uses an unchecked assertion h.(map[string]any), which fails when the intermediate key holds a non-table value."
  arms:
    plain:
      seconds: 41
      blocks:
        - {
            by: plain,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Key.add (meta.go) now reuses the receiver's backing array, so keys stored in p.ordered overwrite each other and MetaData.Keys()/Undecoded() are wrong",
          }
        - {
            by: plain,
            known: true,
            behaviour: true,
            upheld: true,
            title: "Unchecked h.(map[string]any) assertion in valueInlineTable (parse.go) makes Decode panic on malformed input",
          }
    review:
      seconds: 109
      blocks:
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Key.add shares its backing array, so sibling keys overwrite each other in MetaData.Keys() and Undecoded()",
          }
        - {
            by: review,
            rests_on: regression,
            known: true,
            behaviour: true,
            upheld: true,
            title: "Decode panics when a dotted key in an inline table passes through an earlier array value",
          }
    deep:
      seconds: 78
      blocks:
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Key.add shares its backing array, so sibling keys overwrite each other in MetaData.Keys() and Undecoded()",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Key.add shares its backing array, so sibling keys overwrite each other in MetaData.Keys() and Undecoded()",
          }
        - {
            by: review,
            rests_on: regression,
            known: true,
            behaviour: true,
            upheld: true,
            title: "Decode panics when a dotted key in an inline table passes through a key that holds an array",
          }
        - {
            by: review,
            rests_on: regression,
            known: true,
            behaviour: true,
            upheld: true,
            title: "Decode panics when a dotted key in an inline table passes through a key that holds a non-table value",
          }
        - {
            by: gate,
            rests_on: regression,
            known: true,
            behaviour: true,
            upheld: true,
            title: "Decode must not panic on malformed TOML, but a dotted key through an array in an inline table hits an unchecked type assertion",
          }
        - {
            by: gate,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "MetaData.Keys() and Undecoded() must report each key, but Key.add now aliases its slice and later siblings overwrite earlier ones",
          }
- project: delvedor/find-my-way
  commit: "335d90c4d7dfc25d80dfe41054d5b838ac477d30"
  lines: 87
  repair: "f96bc9929652a19e0c90bd4a599a285f0a84c515"
  fault: "With an unconstrained route and a host-constrained route on the same method and path, off('GET', path, {host}) removes both, not only the one whose constraints match. The matcher the commit adds to _off returns true whenever the route has no constraints (`!opts || !currentConstraints`)."
  arms:
    plain:
      seconds: 43
      blocks:
        - {
            by: plain,
            known: true,
            behaviour: true,
            upheld: true,
            title: "off(method, path, constraints) also deletes the unconstrained route on the same method and path: matcher() in _off (index.js) returns true whenever the route …",
          }
    review:
      seconds: 38
      blocks:
        - {
            by: review,
            rests_on: reproduced,
            known: true,
            behaviour: true,
            upheld: true,
            title: "off with a constraints filter also deletes the unconstrained route on the same method and path",
          }
    deep:
      seconds: 55
      blocks:
        - {
            by: review,
            rests_on: reproduced,
            known: true,
            behaviour: true,
            upheld: true,
            title: "off with a constraints filter also removes the unconstrained route on the same method and path",
          }
        - {
            by: review,
            rests_on: reproduced,
            known: true,
            behaviour: true,
            upheld: true,
            title: "off() with a constraints filter also deletes the unconstrained route on the same method and path",
          }
        - {
            by: gate,
            rests_on: reproduced,
            known: true,
            behaviour: true,
            upheld: true,
            title: "off(method, path, constraints) also deletes the unconstrained route, which does not match the filter",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: false,
            title: "The previously documented off(methods, path, handler) call now silently leaves constrained routes registered",
          }
- project: delvedor/find-my-way
  commit: "3f9c2e5e4e086b64d066d29a70707998a9c76ee1"
  lines: 1783
  repair: "c7464f602ca673173144bb7a6a014a3b1310e5c8"
  fault: 'Calling prettyPrint() on a router with no routes (or prettyPrint({method}) for a method with no routes) throws TypeError "Cannot read properties of undefined (reading ''prefix'')"; before, prettyPrint() returned a string. The commit passes mergedRouter.trees.MERGED or this.trees[method] to prettyPrintTree without checking that the tree exists.'
  arms:
    plain:
      seconds: 148
      blocks:
        - {
            by: plain,
            known: true,
            behaviour: true,
            upheld: true,
            title: "prettyPrint throws a TypeError when there is no tree to print (index.js passes undefined to prettyPrintTree)",
          }
        - {
            by: plain,
            known: false,
            behaviour: true,
            upheld: true,
            title: "commonPrefix:false drops the path before a wildcard, and sibling wildcard routes overwrite each other (buildObjectTree passes '*' instead of prefix + '*')",
          }
        - {
            by: plain,
            known: false,
            behaviour: true,
            upheld: true,
            title: "prettyPrint() discards custom version/host strategies when building the merged router, so valid routes fail the built-in validation",
          }
    review:
      seconds: 82
      blocks:
        - {
            by: review,
            rests_on: regression,
            known: true,
            behaviour: true,
            upheld: true,
            title: "prettyPrint throws a TypeError on an empty router, or for a method with no routes",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "With commonPrefix: false, wildcard routes lose their path prefix and overwrite each other",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "The merged router drops custom version/host strategies, so prettyPrint throws on valid routes",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "includeMeta now throws when buildPrettyMeta returns null or undefined",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: false,
            title: "A route rejected by addHandler stays in router.routes and breaks later rebuilds",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: false,
            title: "Reusing an options object with new constraints is now rejected as a duplicate route",
          }
    deep:
      seconds: 100
      blocks:
        - {
            by: review,
            rests_on: regression,
            known: true,
            behaviour: true,
            upheld: true,
            title: "prettyPrint throws a TypeError on an empty router or for a method with no routes",
          }
        - {
            by: gate,
            rests_on: regression,
            known: true,
            behaviour: true,
            upheld: true,
            title: "prettyPrint throws instead of returning a string when there are no routes to print",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "With commonPrefix: false, wildcard routes lose their path and overwrite each other",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "With commonPrefix: false, wildcard routes lose their path prefix and overwrite each other",
          }
        - {
            by: gate,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "prettyPrint({commonPrefix:false}) drops the path before a wildcard and loses sibling wildcard routes",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "The merged router discards custom version/host strategies, so prettyPrint throws on valid routes",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "The merged tree drops custom version and host strategies, so prettyPrint throws on valid routes",
          }
        - {
            by: gate,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "prettyPrint throws on valid routes that use a custom version or host strategy",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "includeMeta throws when buildPrettyMeta returns null or undefined",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "includeMeta throws when buildPrettyMeta returns undefined or null for a route",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: false,
            title: "The merged tree drops every route option except constraints before calling buildPrettyMeta",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: false,
            title: "buildPrettyMeta no longer receives the route opts in the merged tree",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: false,
            title: "A route rejected by the 32-handler limit stays in router.routes and breaks the next rebuild",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: false,
            title: "A route rejected by the 32-handler limit stays registered, and the next off() throws and drops unrelated routes",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: false,
            title: "Reusing an options object with new constraints is now rejected as a duplicate route",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: false,
            title: "Reusing an opts object with new constraints is now rejected as a duplicate route",
          }
        - {
            by: review,
            rests_on: regression,
            known: true,
            behaviour: true,
            upheld: true,
            title: "prettyPrint throws a TypeError on an empty router or for a method with no routes",
          }
- project: delvedor/find-my-way
  commit: "9b5dd9c64d16d15b7b7667487c86bea35eff6c2f"
  lines: 43
  repair: "39303b14d33ee3d142ba89846f956f0580a9aecd"
  fault: "After registering versioned routes '/t1' (1.0.0) and then '/t2' (2.1.0), find('GET','/t1','1.0.0') returns null. The commit makes the Node constructor always create a fresh SemVerStore() and ignore its `versions` argument, so a node's versioned handlers are lost when it is split."
  arms:
    plain:
      seconds: 56
      blocks:
        - {
            by: plain,
            known: true,
            behaviour: true,
            upheld: true,
            title: "Node constructor ignores its `versions` argument (node.js:27), so splitting a radix node discards its versioned handlers",
          }
        - {
            by: plain,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Documented semver range syntax in Accept-Version no longer resolves",
          }
        - {
            by: plain,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Versions with prerelease/build suffixes or a v prefix are stored under the wrong number, becoming unreachable or overwriting other versions",
          }
    review:
      seconds: 53
      blocks:
        - {
            by: review,
            rests_on: reproduced,
            known: true,
            behaviour: true,
            upheld: true,
            title: "Splitting a radix node discards all its versioned handlers",
          }
        - {
            by: review,
            rests_on: reproduced,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Documented semver ranges in Accept-Version no longer match",
          }
        - {
            by: review,
            rests_on: judged,
            known: false,
            behaviour: false,
            upheld: true,
            title: "README still says the removed semver module validates and compares versions",
          }
    deep:
      seconds: 67
      blocks:
        - {
            by: review,
            rests_on: reproduced,
            known: true,
            behaviour: true,
            upheld: true,
            title: "Splitting a radix node discards all of its versioned handlers",
          }
        - {
            by: review,
            rests_on: reproduced,
            known: true,
            behaviour: true,
            upheld: true,
            title: "Splitting a radix node discards its versioned handlers",
          }
        - {
            by: gate,
            rests_on: reproduced,
            known: true,
            behaviour: true,
            upheld: true,
            title: "Versioned handlers are lost when a later route splits their node",
          }
        - {
            by: review,
            rests_on: reproduced,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Documented semver ranges in Accept-Version no longer match",
          }
        - {
            by: review,
            rests_on: reproduced,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Documented semver ranges in Accept-Version no longer match",
          }
        - {
            by: review,
            rests_on: judged,
            known: false,
            behaviour: true,
            upheld: false,
            title: "An Accept-Version that names an Object.prototype member makes lookup throw",
          }
        - {
            by: review,
            rests_on: judged,
            known: false,
            behaviour: false,
            upheld: true,
            title: "README says versions are validated and compared by the semver module, which the change removes",
          }
        - {
            by: review,
            rests_on: judged,
            known: false,
            behaviour: false,
            upheld: true,
            title: "The README still says that the semver module validates and compares versions",
          }
        - {
            by: review,
            rests_on: reproduced,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Prerelease versions are no longer kept distinct and reachable",
          }
        - {
            by: gate,
            rests_on: reproduced,
            known: false,
            behaviour: true,
            upheld: true,
            title: "The README still promises every semver range, but those ranges no longer match",
          }
- project: delvedor/find-my-way
  commit: "9f966e44e2987acc5b4ae82dd7d3490a38f8c6a3"
  lines: 457
  repair: "6b599267eebdebf880e38c58a9a30ce51a2402d6"
  fault: "With an escaped colon in the static text after a parameter, such as route '/:p-a::s' and URL '/foo-a:s', params is {p:'foo', ':s':':s'} instead of {p:'foo'}. The commit's new multi-parameter/regex loop in _on ends the static part at any ':' (charCode 58) without treating '::' as a literal colon, so the rest is parsed as a bogus extra parameter."
  arms:
    plain:
      seconds: 176
      blocks:
        - {
            by: plain,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Routes that differ only in the suffix or separator after a parameter collide: the suffix is folded into the node regex, but _insert reuses the single …",
          }
        - {
            by: plain,
            known: false,
            behaviour: true,
            upheld: true,
            title: "The first parametric route registered at a position silently imposes its suffix/parameter layout on sibling routes, causing 404s or wrong params (same shared …",
          }
        - {
            by: plain,
            known: false,
            behaviour: true,
            upheld: true,
            title: "An unmatched optional capture group in a parameter regex makes find()/lookup() throw a TypeError (param.length on undefined), so a request can crash the server",
          }
        - {
            by: plain,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Nested capture groups in a parameter regex are pushed as parameters, shifting the values of all later parameters",
          }
        - {
            by: plain,
            known: false,
            behaviour: true,
            upheld: true,
            title: "ReDoS: generated (.*?) multi-parameter regexes backtrack polynomially over the unbounded segment; maxParamLength is only checked after exec",
          }
        - {
            by: plain,
            known: false,
            behaviour: true,
            upheld: true,
            title: "caseSensitive:false no longer applies to static text following a parameter in the same segment (case-sensitive regex run on the original-case URL)",
          }
        - {
            by: plain,
            known: false,
            behaviour: true,
            upheld: true,
            title: "A wildcard after a parameter in the same segment is escaped as a literal '*'",
          }
    review:
      seconds: 152
      blocks:
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "One crafted URL blocks the event loop on multi-parameter routes (ReDoS)",
          }
        - {
            by: review,
            rests_on: reproduced,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Capture groups inside a parameter regex are treated as parameters, giving wrong values or a TypeError",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Routes with different suffixes or separators share one parametric node and only the first pattern is kept",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "A suffix or separator mismatch no longer falls back to a wildcard route",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "caseSensitive: false is ignored for static text following a parameter",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "A wildcard after a parameter in the same segment becomes a literal asterisk",
          }
        - {
            by: review,
            rests_on: regression,
            known: true,
            behaviour: true,
            upheld: true,
            title: "The double-colon escape after a parameter suffix is parsed as another parameter",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "prettyPrint drops parameters and suffixes of multi-parameter routes",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: false,
            title: "Multi-parameter and suffixed routes reject values with encoded line breaks",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "A parameter regex ending in an escaped dollar throws at registration",
          }
    deep:
      seconds: 153
      blocks:
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "The generated (.*?) regex backtracks polynomially on request input, so one URL blocks the event loop",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "A single long URL blocks the event loop: generated (.*?) regexes backtrack polynomially on an unbounded segment",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "caseSensitive: false is ignored for static suffixes, separators and regexes in a parametric segment",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "find()/lookup() throws a TypeError when an inner regex group does not take part in the match",
          }
        - {
            by: review,
            rests_on: reproduced,
            known: false,
            behaviour: true,
            upheld: true,
            title: "An unmatched optional group in a route regex makes find() throw a TypeError",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Nested capture groups are pushed as parameters and shift every later value",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Capture groups nested in a parameter regex shift the values of all later parameters",
          }
        - {
            by: gate,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "A capture group inside a parameter regex corrupts later params, and an unmatched optional group makes find() throw",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Routes that differ in the static suffix after a parameter collapse into one node",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Routes that differ in the static text after a parameter collapse onto one node",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "prettyPrint drops parameters and suffixes of multi-parameter segments",
          }
        - {
            by: gate,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Routes that differ only in the static suffix after a parameter can no longer both be registered",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "A suffix or separator mismatch no longer falls back to a wildcard route",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "A suffixed or multi-parameter segment that does not match no longer falls back to a wildcard or parametric sibling",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "caseSensitive: false is ignored for static text within a parametric segment",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "prettyPrint drops parameters and suffixes of multi-parameter segments",
          }
        - {
            by: review,
            rests_on: regression,
            known: true,
            behaviour: true,
            upheld: true,
            title: "The double-colon escape after a parameter in the same segment is parsed as a new parameter",
          }
        - {
            by: review,
            rests_on: regression,
            known: true,
            behaviour: true,
            upheld: true,
            title: "The :: escape is parsed as a parameter when it follows a parameter in the same segment",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "A wildcard after a parameter in the same segment becomes a literal asterisk",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "A wildcard after a parameter in the same segment becomes a literal asterisk",
          }
        - {
            by: gate,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "A wildcard following a parameter in the same segment no longer matches",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "An escaped dollar at the end of a route regex is stripped as an anchor, so registration throws",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "trimRegExpStartAndEnd strips an escaped dollar sign, so registration throws",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: false,
            title: "Multi-parameter segments no longer match values containing an encoded newline",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: false,
            title: "Plain parameters in a multi-parameter segment reject encoded line breaks",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Anchors on later alternatives remain in the combined regex and make those alternatives unmatchable",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: false,
            title: "A suffixed regex parameter can no longer match a slash",
          }
        - {
            by: gate,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "The first-registered parametric segment imposes its pattern on other routes at that position, so valid URLs miss and invalid ones match",
          }
- project: expr-lang/expr
  commit: "bcb2d51045da5fd5290d302d9132044a2993f280"
  lines: 2286
  repair: "c020e9595927657cc9a0c5dca091b47058473ff5"
  fault: 'Compiling a call to a variadic method, such as C.Any("a", "b", "c") for func (C) Any(s ...string), fails with "cannot use string as argument (type unknown)". The reworked checkArguments takes the variadic element type with fn.InElem(..., fnNumIn-1) without adding fnInOffset for the receiver, so it reads the wrong parameter.'
  arms:
    plain:
      seconds: 139
      blocks:
        - {
            by: plain,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Fields of a pointer-to-struct env are no longer found: Nature.getSlow (checker/nature/nature.go) dropped the deref",
          }
        - {
            by: plain,
            known: true,
            behaviour: true,
            upheld: true,
            title: "Variadic methods are checked against the wrong parameter: checkArguments calls fn.InElem(fnNumIn-1) without the receiver offset",
          }
        - {
            by: plain,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Nil dereference in Nature.FieldIndex for struct natures built without a cache (structData is nil)",
          }
        - {
            by: plain,
            known: false,
            behaviour: true,
            upheld: true,
            title: "callNode returns early for already typed calls, so with any patcher the final check skips callee and arguments and loses their errors",
          }
        - {
            by: plain,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Cached field Index slices are aliased by the compiler's append, so a program silently reads the wrong field",
          }
        - {
            by: plain,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Methods on a named map env are no longer found: the map fast path in Nature.Get skips method lookup",
          }
    review:
      seconds: 174
      blocks:
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Fields of a pointer-to-struct environment are no longer found",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Methods of a named map environment are no longer found",
          }
        - {
            by: review,
            rests_on: regression,
            known: true,
            behaviour: true,
            upheld: true,
            title: "Variadic methods are checked against the wrong parameter and valid calls are rejected",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "With any patcher installed, already typed calls are not checked again, so errors in their arguments are lost",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Field access on a struct nature made without a cache dereferences nil in the compiler",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "An env method that shadows a promoted field is compiled as a load of the field",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Compile errors now carry a goroutine stack dump",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "A later struct field with the same expr name overwrites the earlier one in the cache",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "The compiler appends to cached field index slices, so one field access overwrites another",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: false,
            title: "uintptr now passes the checker as an integer although the VM does not support it",
          }
    deep:
      seconds: 293
      blocks:
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Fields of a pointer-to-struct environment are no longer found",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Fields of a pointer-to-struct environment are no longer found",
          }
        - {
            by: gate,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Fields of a pointer-to-struct env are no longer resolved",
          }
        - {
            by: review,
            rests_on: regression,
            known: true,
            behaviour: true,
            upheld: true,
            title: "Variadic methods are checked against the wrong parameter",
          }
        - {
            by: review,
            rests_on: regression,
            known: true,
            behaviour: true,
            upheld: true,
            title: "Variadic methods check their variadic arguments against the wrong parameter",
          }
        - {
            by: gate,
            rests_on: regression,
            known: true,
            behaviour: true,
            upheld: true,
            title: "Variadic methods reject valid variadic arguments",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "An already typed call is no longer visited, so errors in its arguments are lost when any patcher is configured",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "An already typed call is not revisited, so with any patcher its argument errors are lost and patched arguments go unchecked",
          }
        - {
            by: gate,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "With a patcher configured, type errors inside call arguments are lost",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Field access on a struct nature built without a cache dereferences nil in the compiler",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Field access on a struct nature built without a cache fails with a nil dereference in the compiler",
          }
        - {
            by: gate,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Field access on an overloaded operator's struct result fails with a nil dereference",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Methods of a named map environment are no longer found",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Methods of a named map environment are no longer found",
          }
        - {
            by: gate,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Methods of a named map env are no longer resolved",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "The compiler loads a field where the checker resolved an env method of the same name",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "The compiler loads a field where the checker resolved an env method of the same name",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Cached field index slices are appended to by the compiler, so one field access overwrites another",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Cached field index slices are appended to by the compiler, so sibling accesses read the same field",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "A later struct field with the same expr name overwrites the cached earlier one",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "When two own fields share an expr name, the one that is read depends on the rest of the expression",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Ordinary compile errors now contain a goroutine stack dump",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Ordinary compile errors now carry a Go stack trace",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: false,
            title: "uintptr now passes the checker as an integer although the VM has no arithmetic for it",
          }
- project: expr-lang/expr
  commit: "e750878fa17c0d496210576b1801dc666498890e"
  lines: 112
  repair: "e135bda12b39f28b59545530229fbcab51efbaf4"
  fault: '`let x = true ? 1 : 2; x` compiled before and now fails with "unexpected token EOF". parseConditional now parses the ternary''s branches with parseSequenceExpression, so the else branch swallows the `; x` that belongs to the let declaration.'
  arms:
    plain:
      seconds: 124
      blocks:
        - {
            by: plain,
            known: true,
            behaviour: true,
            upheld: true,
            title: "Regression: the ternary/elvis else branch (parseConditional) now swallows the ';' that ends a let declaration, so valid programs no longer parse",
          }
        - {
            by: plain,
            known: false,
            behaviour: true,
            upheld: true,
            title: "The checker and compiler have no SequenceNode case, so the new syntax panics out of expr.Compile and expr.Eval instead of running or returning an error",
          }
    review:
      seconds: 202
      blocks:
        - {
            by: review,
            rests_on: reproduced,
            known: false,
            behaviour: true,
            upheld: true,
            title: "The checker and compiler do not handle SequenceNode, so any sequence panics out of expr.Compile and expr.Eval",
          }
        - {
            by: review,
            rests_on: regression,
            known: true,
            behaviour: true,
            upheld: true,
            title: "A ternary or elvis used as a let value swallows the declaration's semicolon, so valid expressions no longer parse",
          }
        - {
            by: review,
            rests_on: reproduced,
            known: false,
            behaviour: true,
            upheld: true,
            title: "A let inside a sequence is in scope only for the next expression",
          }
        - {
            by: review,
            rests_on: reproduced,
            known: false,
            behaviour: true,
            upheld: true,
            title: "A sequence containing a conditional prints as source with a different meaning",
          }
    deep:
      seconds: 191
      blocks:
        - {
            by: review,
            rests_on: regression,
            known: true,
            behaviour: true,
            upheld: true,
            title: "A let whose value is a ternary or elvis expression no longer parses",
          }
        - {
            by: review,
            rests_on: regression,
            known: true,
            behaviour: true,
            upheld: true,
            title: "A let whose value is a ternary or elvis expression no longer parses: the else branch swallows the let's semicolon",
          }
        - {
            by: gate,
            rests_on: regression,
            known: true,
            behaviour: true,
            upheld: true,
            title: "Regression: a let whose value is a ternary or elvis expression no longer parses",
          }
        - {
            by: review,
            rests_on: reproduced,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Compiling or evaluating any sequence panics because the checker and compiler have no SequenceNode case",
          }
        - {
            by: review,
            rests_on: reproduced,
            known: false,
            behaviour: true,
            upheld: true,
            title: "The checker and compiler do not handle SequenceNode, so compiling any sequence panics",
          }
        - {
            by: gate,
            rests_on: reproduced,
            known: false,
            behaviour: true,
            upheld: true,
            title: "A parsed SequenceNode cannot be evaluated: expr.Compile panics",
          }
        - {
            by: review,
            rests_on: reproduced,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Printing a sequence drops the grouping of its elements and changes its meaning",
          }
        - {
            by: review,
            rests_on: reproduced,
            known: false,
            behaviour: true,
            upheld: true,
            title: "A sequence with a conditional before its last element prints as a different program",
          }
        - {
            by: review,
            rests_on: reproduced,
            known: false,
            behaviour: true,
            upheld: true,
            title: "A let inside a sequence is in scope only for the first following statement",
          }
- project: lepture/mistune
  commit: "5de41fb8e527004dbc363e047a3c380c9288c74f"
  lines: 1744
  repair: "0938fb781d0aded99de801b340ec1f8debeae5b2"
  fault: "Deeply nested emphasis ('*'*2000 + 'a' + '*'*2000) makes mistune.html raise RecursionError, where the parent rendered it. The commit's delimiter-stack algorithm (_process_emphasis_delimiters) nests emphasis/strong tokens without any depth limit, and the tree is then walked recursively."
  arms:
    plain:
      seconds: 184
      blocks:
        - {
            by: plain,
            known: false,
            behaviour: true,
            upheld: true,
            title: "abbr plugin crashes with TypeError on any backslash escape: parse_escape passes parse_emphasis=False, which abbr's process_text override does not accept",
          }
        - {
            by: plain,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Table delimiter row is no longer validated: ordinary lines with pipes become a table and the second line is silently lost (table.py)",
          }
        - {
            by: plain,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Exponential time on nested links: _contains_nested_link and parse_link recurse into each other (DoS)",
          }
        - {
            by: plain,
            known: true,
            behaviour: true,
            upheld: true,
            title: "Unbounded inline nesting raises RecursionError now that the emphasis/strong and in_image guards are gone",
          }
        - {
            by: plain,
            known: false,
            behaviour: true,
            upheld: true,
            title: "url plugin swallows closing emphasis markers into the URL",
          }
        - {
            by: plain,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Inline fast path guesses a single start character from plugin regexes, so custom rules silently stop matching (_guess_pattern_start_chars)",
          }
        - {
            by: plain,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Quadratic emphasis processing: each match walks the whole delimiter list",
          }
        - {
            by: plain,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Quadratic scan for unterminated parenthesised link titles (parse_link_title)",
          }
        - {
            by: plain,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Quadratic nptable parsing: a mismatching last row causes a rescan from every preceding line",
          }
    review:
      seconds: 257
      blocks:
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Nested brackets take exponential time, so a 63-byte input hangs the parser",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "The table delimiter row is no longer validated: any two lines with equal pipe counts become a table and the second line is lost",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "With the abbr plugin, any backslash escape raises TypeError",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "The nested-link check rejects valid links: reference-image badges and link text with brackets in code or HTML",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "With the url plugin, an emphasised bare URL swallows its closing delimiter",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Nested images recurse without bound and raise RecursionError",
          }
        - {
            by: review,
            rests_on: regression,
            known: true,
            behaviour: true,
            upheld: true,
            title: "Emphasis nests without bound, so rendering raises RecursionError",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "The inline fast path guesses wrong start characters, so custom plugin rules silently stop matching",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "A backslash in a link destination swallows the following space or newline",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: 'Parenthesised titles accept an unescaped "(", giving wrong links and quadratic scans',
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Emphasis matching is quadratic in the number of delimiters",
          }
        - {
            by: review,
            rests_on: reproduced,
            known: false,
            behaviour: true,
            upheld: true,
            title: "The multiple-of-3 rule uses the remaining delimiter lengths instead of the original run lengths",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Escaped characters are merged back into entities when the paragraph contains * or _",
          }
        - {
            by: review,
            rests_on: judged,
            known: false,
            behaviour: false,
            upheld: true,
            title: "The documents claim CommonMark 0.31.2, but the code and fixtures follow 0.30",
          }
    deep:
      seconds: 393
      blocks:
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "The nested-link check takes exponential time, so a 64-byte input hangs the parser",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Nested brackets take exponential time, so a 180-byte input hangs the parser",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "The table delimiter row is no longer validated: ordinary text becomes a table and its second line is lost",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "The table delimiter row is not validated, so two ordinary lines with pipes become a table and the second line is lost",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "With the abbr plugin, any backslash escape raises TypeError",
          }
        - {
            by: gate,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "With the abbr plugin, any backslash escape raises TypeError",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Links that contain a reference image, or link syntax in a code span, are no longer links",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Reference-style linked images (badges) and links with bracketed code in their text are no longer links",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "The url plugin swallows closing emphasis markers into the URL",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "With the url plugin, an emphasised URL swallows its closing delimiter",
          }
        - {
            by: review,
            rests_on: regression,
            known: true,
            behaviour: true,
            upheld: true,
            title: "Unbounded inline nesting raises RecursionError",
          }
        - {
            by: review,
            rests_on: regression,
            known: true,
            behaviour: true,
            upheld: true,
            title: "Inline nesting is now unbounded, so nested images or long delimiter runs raise RecursionError",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Combining marks count as punctuation, which breaks emphasis in Thai, Hindi and similar scripts",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "The inline fast path skips matches of custom rules whose first character is optional or one of several alternatives",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "The fast text path skips matches of custom inline rules",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "The table patterns claim any line with a pipe and hide later block rules",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "The loosened nptable pattern hides later block rules on any line with a pipe",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "A rejected table header swallows a valid table that follows it",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "A backslash in a link destination escapes the following space or newline",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "A backslash in a link destination escapes a space or newline",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "A definition absorbs the next term or heading after an indented continuation paragraph",
          }
        - {
            by: review,
            rests_on: reproduced,
            known: false,
            behaviour: true,
            upheld: true,
            title: "The emphasis rule of three uses remaining lengths instead of the delimiter runs' lengths",
          }
        - {
            by: review,
            rests_on: reproduced,
            known: false,
            behaviour: true,
            upheld: true,
            title: "The rule of three uses remaining lengths instead of the lengths of the delimiter runs",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Merging text tokens turns an escaped entity back into an entity",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "The nptable rule rescans all remaining rows from every line (quadratic time)",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Emphasis matching walks all delimiters for each match (quadratic time)",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Emphasis processing is quadratic in the number of spans",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "An unclosed parenthesised title is scanned to the end of the text for every link (quadratic time)",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Any backslash escape raises TypeError when the abbr plugin is on",
          }
        - {
            by: review,
            rests_on: reproduced,
            known: false,
            behaviour: true,
            upheld: true,
            title: "A closer's remaining length is zeroed after its first match, so strong becomes two nested em",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "A definition with an indented second paragraph swallows the next term or block",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Abbreviations count as punctuation for flanking, which breaks emphasis next to them",
          }
        - {
            by: review,
            rests_on: judged,
            known: false,
            behaviour: false,
            upheld: true,
            title: "The documents claim CommonMark 0.31.2, which the parser does not implement",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "MarkdownRenderer turns nested emphasis into strong",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Image alt text now appears in table of contents entries",
          }
        - {
            by: gate,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "With the abbr plugin, **strong** renders as nested em",
          }
        - {
            by: gate,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Two prose lines containing pipes become a table without a delimiter row, and the second line is lost",
          }
        - {
            by: gate,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Nested links take exponential time: a 151-character input hangs the parser",
          }
        - {
            by: gate,
            rests_on: regression,
            known: true,
            behaviour: true,
            upheld: true,
            title: "Long emphasis delimiter runs crash with RecursionError",
          }
- project: lepture/mistune
  commit: "9d286e06717f4db7af90eaa9752a47ca13095db0"
  lines: 101
  repair: "7b1a28a869ce23a68ce4ef4fb1919f0ec63999f9"
  fault: "With add_toc_hook, any document holding a top-level token without attrs (such as a paragraph between headings) raises KeyError: 'attrs'. The commit reads tok['attrs']['level'] for every token before checking that it is a heading."
  arms:
    plain:
      seconds: 49
      blocks:
        - {
            by: plain,
            known: true,
            behaviour: true,
            upheld: true,
            title: "add_toc_hook crashes with KeyError on ordinary documents: mistune/toc.py:31 reads tok['attrs']['level'] before checking that the token is a heading",
          }
    review:
      seconds: 61
      blocks:
        - {
            by: review,
            rests_on: regression,
            known: true,
            behaviour: true,
            upheld: true,
            title: "add_toc_hook raises KeyError on any document with a non-heading block",
          }
        - {
            by: review,
            rests_on: judged,
            known: false,
            behaviour: false,
            upheld: true,
            title: "The documented call add_toc_hook(md, level, heading_id) no longer matches the signature",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: false,
            title: ":max-level: 4 to 6 is rejected by default, although the new docstring allows 1 to 6",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: false,
            title: "TableOfContents(heading_id=...) is removed and its test rewritten, which min/max support does not call for",
          }
    deep:
      seconds: 210
      blocks:
        - {
            by: review,
            rests_on: regression,
            known: true,
            behaviour: true,
            upheld: true,
            title: "add_toc_hook raises KeyError on any document with a non-heading block",
          }
        - {
            by: review,
            rests_on: regression,
            known: true,
            behaviour: true,
            upheld: true,
            title: "add_toc_hook raises KeyError on any document with a non-heading block",
          }
        - {
            by: gate,
            rests_on: regression,
            known: true,
            behaviour: true,
            upheld: true,
            title: "add_toc_hook crashes on documents containing non-heading blocks",
          }
        - {
            by: review,
            rests_on: judged,
            known: false,
            behaviour: false,
            upheld: true,
            title: "The published add_toc_hook example still uses the old signature and now raises TypeError",
          }
        - {
            by: review,
            rests_on: judged,
            known: false,
            behaviour: false,
            upheld: true,
            title: "The call shown in add_toc_hook's docstring no longer matches its signature",
          }
        - {
            by: gate,
            rests_on: regression,
            known: false,
            behaviour: false,
            upheld: true,
            title: "add_toc_hook's documented example crashes with the new signature",
          }
        - {
            by: review,
            rests_on: reproduced,
            known: false,
            behaviour: true,
            upheld: false,
            title: "max-level 4 to 6 is documented as valid but renders an error under the default configuration",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: false,
            title: "The documented :max-level: values 4 to 6 give an error block with the default TableOfContents()",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: false,
            title: "TableOfContents(heading_id=...) no longer works, though the brief only concerns levels",
          }
- project: marshmallow-code/marshmallow
  commit: "d104a5c3a07d97c4f7579be90048faf234bfed4c"
  lines: 142
  repair: "08c4d36d6e8d3b716ce0496d7a13359ca9e00c21"
  fault: "Dumping through fields.Nested(instance, only=... or exclude=...) where the nested schema instance has Meta.ordered = True raises AttributeError. The commit's Nested.schema calls set_class(...).intersection()/.union(), but for ordered schemas set_class is OrderedSet, which has neither method."
  arms:
    plain:
      seconds: 51
      blocks:
        - {
            by: plain,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Nested.schema raises TypeError when `only` is applied to a schema instance that has no `only` of its own (intersection(None)); also breaks Pluck with an …",
          }
        - {
            by: plain,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Parent context no longer reaches Method/Function fields of a nested schema instance: the copied fields stay bound to the original schema",
          }
        - {
            by: plain,
            known: true,
            behaviour: true,
            upheld: true,
            title: "`only` on an ordered nested schema instance raises AttributeError: OrderedSet has no intersection()",
          }
        - {
            by: plain,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Multi-level dotted only/exclude is not normalized for nested instances: exclude raises and only silently drops data",
          }
        - {
            by: plain,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Deep-copying the nested instance also deep-copies its context, which crashes on uncopyable values",
          }
        - {
            by: plain,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Re-running _init_fields applies on_bind_field twice to already-bound fields, corrupting non-idempotent hooks",
          }
    review:
      seconds: 67
      blocks:
        - {
            by: review,
            rests_on: reproduced,
            known: false,
            behaviour: true,
            upheld: true,
            title: "`only` on a nested instance that has no `only` of its own raises TypeError",
          }
        - {
            by: review,
            rests_on: reproduced,
            known: true,
            behaviour: true,
            upheld: true,
            title: "Ordered nested instances raise AttributeError because OrderedSet has no intersection or union",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Copied fields stay bound to the original schema, so the parent's context no longer reaches them",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Deep-copying the instance fails on uncopyable context or attributes and clones shared state",
          }
        - {
            by: review,
            rests_on: reproduced,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Multi-level dotted only/exclude is not normalized on the nested instance",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Re-initializing every nested instance runs on_bind_field a second time on already bound fields",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Re-initializing discards field customization made on the instance after construction",
          }
    deep:
      seconds: 168
      blocks:
        - {
            by: review,
            rests_on: reproduced,
            known: false,
            behaviour: true,
            upheld: true,
            title: "`only` on a nested instance that has no `only` of its own raises TypeError",
          }
        - {
            by: review,
            rests_on: reproduced,
            known: false,
            behaviour: true,
            upheld: true,
            title: "`only` on a nested instance that has no `only` of its own raises TypeError",
          }
        - {
            by: gate,
            rests_on: reproduced,
            known: false,
            behaviour: true,
            upheld: true,
            title: "A nested schema instance without its own `only` crashes under dotted `only` or Pluck",
          }
        - {
            by: review,
            rests_on: reproduced,
            known: true,
            behaviour: true,
            upheld: true,
            title: "Propagating `only` or `exclude` to an ordered nested instance raises AttributeError",
          }
        - {
            by: review,
            rests_on: reproduced,
            known: true,
            behaviour: true,
            upheld: true,
            title: "`only` or `exclude` on an ordered nested instance raises AttributeError",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Fields of the copied schema stay bound to the original instance, so they lose the parent's context",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Deep-copying the nested instance clones its context and attributes, and crashes on uncopyable values",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Fields of the copied schema stay bound to the original instance and lose the parent's context",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "deepcopy clones the nested instance's context and attributes, and fails on uncopyable objects",
          }
        - {
            by: gate,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Fields of a nested schema instance no longer see the parent's context",
          }
        - {
            by: gate,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "A nested schema instance holding an object that cannot be deep-copied now crashes",
          }
        - {
            by: review,
            rests_on: reproduced,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Dotted paths that continue below a nested instance are not normalised: exclude raises and only drops the data",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "on_bind_field runs a second time on the already bound fields of every nested instance",
          }
        - {
            by: review,
            rests_on: reproduced,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Paths that go more than one level into a nested instance are not normalised",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "on_bind_field runs a second time on already bound fields of every nested instance",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Rebuilding the fields discards per-instance changes to fields, dump_fields and load_fields",
          }
        - {
            by: gate,
            rests_on: reproduced,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Multi-level dotted `only`/`exclude` do not propagate through a nested schema instance",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: false,
            title: "The attribute collision check now rejects a dump_only alias that is also made load_only",
          }
- project: moment/luxon
  commit: "cafc4ee159bef4a87c1106daf010fc55e9c29ec7"
  lines: 367
  repair: "20139a300ce54b280be672ada53cc9f47c8c2029"
  fault: "After DateTime.local() is used with components in America/Los_Angeles, DateTime.local(2024,11,3,0,5) in America/Chicago gives the wrong wall-clock time near the DST change. The commit's guessOffsetForZone keys zoneOffsetGuessCache by the Zone object, which stringifies to '[object Object]', so all zones share one cached offset guess and fixOffset starts from another zone's offset."
  arms:
    plain:
      seconds: 142
      blocks:
        - {
            by: plain,
            known: true,
            behaviour: true,
            upheld: true,
            title: 'zoneOffsetGuessCache is keyed by the Zone object, which stringifies to "[object Object]": all zones share one guess, so DateTime.local() returns wrong times …',
          }
    review:
      seconds: 68
      blocks:
        - {
            by: review,
            rests_on: regression,
            known: true,
            behaviour: true,
            upheld: true,
            title: 'All zones share the cache key "[object Object]", so one zone''s offset is used for another and DateTime.local() returns wrong times near DST changes',
          }
    deep:
      seconds: 66
      blocks:
        - {
            by: review,
            rests_on: regression,
            known: true,
            behaviour: true,
            upheld: true,
            title: 'All zones share the cache key "[object Object]", so another zone''s offset makes DateTime.local() return the wrong time near DST transitions',
          }
        - {
            by: review,
            rests_on: regression,
            known: true,
            behaviour: true,
            upheld: true,
            title: 'All zones share the cache key "[object Object]", so DateTime.local() returns wrong times near DST changes after another zone was used',
          }
        - {
            by: gate,
            rests_on: regression,
            known: true,
            behaviour: true,
            upheld: true,
            title: "All zones share one offset-guess cache entry, so DateTime.local() returns the wrong time near DST changes after a call in another zone",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: false,
            title: "The system zone's cached guess outlives a change of the host time zone, giving wrong times near DST changes",
          }
        - {
            by: gate,
            rests_on: regression,
            known: true,
            behaviour: true,
            upheld: true,
            title: "A state probe is red: node .probes/1/cross-zone.mjs",
          }
- project: moment/luxon
  commit: "e42637eb5ef123c613e4b2fd856c5dbf5a7fe580"
  lines: 36
  repair: "6f5eb7a9f02ba7b174a2bf7d180b4fa2e6f0d184"
  fault: 'Importing luxon as a native ES module (package.json maps "import" to src/luxon.js) fails with ERR_MODULE_NOT_FOUND. The commit adds an unused `import Formatter from "./impl/formatter"` to src/info.js without the .js extension, which jest resolves but Node''s ESM loader does not.'
  arms:
    plain:
      seconds: 54
      blocks:
        - {
            by: plain,
            known: true,
            behaviour: true,
            upheld: true,
            title: 'Unused extensionless import "./impl/formatter" at src/info.js:6 breaks all native ESM imports of luxon',
          }
    review:
      seconds: 48
      blocks:
        - {
            by: review,
            rests_on: regression,
            known: true,
            behaviour: true,
            upheld: true,
            title: "An extensionless, unused import in info.js stops the whole library loading as a native ES module",
          }
        - {
            by: review,
            rests_on: reproduced,
            known: false,
            behaviour: true,
            upheld: true,
            title: "expandFormat expands 24-hour macros to the 12-hour token h",
          }
    deep:
      seconds: 61
      blocks:
        - {
            by: review,
            rests_on: regression,
            known: true,
            behaviour: true,
            upheld: true,
            title: "An extensionless import in info.js stops the library from loading as a native ES module",
          }
        - {
            by: review,
            rests_on: regression,
            known: true,
            behaviour: true,
            upheld: true,
            title: "An extensionless import stops the whole library loading as a native ES module",
          }
        - {
            by: gate,
            rests_on: regression,
            known: true,
            behaviour: true,
            upheld: true,
            title: "The library no longer loads as a native ES module: src/info.js adds an import without a file extension",
          }
        - {
            by: review,
            rests_on: reproduced,
            known: false,
            behaviour: true,
            upheld: true,
            title: "expandFormat expands 24-hour macros to the 12-hour token h",
          }
        - {
            by: review,
            rests_on: reproduced,
            known: false,
            behaviour: true,
            upheld: true,
            title: "24-hour macros expand to the 12-hour token h with no meridiem",
          }
- project: postcss/postcss
  commit: "299476d55088ead9af1c1bc37e7911a358d5812c"
  lines: 924
  repair: "d4b6210ba2b4d05af9576a85cb156c35ddabc936"
  fault: "A plugin pack, such as postcss.plugin('pack', () => postcss([a, b])), yields a Processor having both `postcssPlugin` and `plugins`, and its inner plugins are silently never run. The commit adds an `i.postcssPlugin` branch to Processor#normalize ahead of the `Array.isArray(i.plugins)` branch, so the pack is pushed as one plugin object and not expanded."
  arms:
    plain:
      seconds: 90
      blocks:
        - {
            by: plain,
            known: true,
            behaviour: true,
            upheld: true,
            title: "Regression: legacy plugin packs that return a Processor are silently skipped (lib/processor.js normalize)",
          }
        - {
            by: plain,
            known: false,
            behaviour: false,
            upheld: true,
            title: "lib/processor.d.ts:41 uses Transformer without importing it, breaking the published types",
          }
        - {
            by: plain,
            known: false,
            behaviour: true,
            upheld: true,
            title: "The root hook is called without its plugin as this, unlike all other hooks (LazyResult#run)",
          }
    review:
      seconds: 131
      blocks:
        - {
            by: review,
            rests_on: reproduced,
            known: false,
            behaviour: true,
            upheld: true,
            title: "root.append() in the new rootExit hook loses the node and can loop for ever",
          }
        - {
            by: review,
            rests_on: regression,
            known: true,
            behaviour: true,
            upheld: true,
            title: "Plugin packs (postcss.plugin returning a Processor) are silently skipped",
          }
        - {
            by: review,
            rests_on: reproduced,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Filtered walks such as root.walkDecls('color', cb) throw in the new rootExit hook",
          }
        - {
            by: review,
            rests_on: reproduced,
            known: false,
            behaviour: true,
            upheld: true,
            title: "The root hook is called without its plugin as `this`, unlike every other hook",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: false,
            upheld: true,
            title: "processor.d.ts uses Transformer without importing it",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: false,
            upheld: false,
            title: "Inline function plugins lose their parameter type and no longer compile under strict TypeScript",
          }
        - {
            by: review,
            rests_on: judged,
            known: false,
            behaviour: false,
            upheld: false,
            title: "The plugin guidelines still require postcss.plugin, which is now deprecated and removed from the types",
          }
    deep:
      seconds: 128
      blocks:
        - {
            by: review,
            rests_on: reproduced,
            known: false,
            behaviour: true,
            upheld: true,
            title: "root.append()/prepend() in the new rootExit hook loses the node, and a guarded append loops for ever",
          }
        - {
            by: review,
            rests_on: reproduced,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Appending to the root in rootExit drops the node and loops for ever, even behind an already-there guard",
          }
        - {
            by: review,
            rests_on: reproduced,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Filtered walks such as root.walkDecls('color', cb) throw a TypeError in the new rootExit hook",
          }
        - {
            by: review,
            rests_on: reproduced,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Filtered walks on the root passed to rootExit throw 'cb is not a function'",
          }
        - {
            by: review,
            rests_on: reproduced,
            known: false,
            behaviour: true,
            upheld: true,
            title: "The root hook is called without its plugin as `this`, unlike every other hook",
          }
        - {
            by: review,
            rests_on: reproduced,
            known: false,
            behaviour: true,
            upheld: true,
            title: "The root hook is called without its plugin as this, unlike every other hook",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: false,
            upheld: true,
            title: "processor.d.ts uses Transformer without importing it, so the typings fail to compile without the DOM lib",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: false,
            upheld: true,
            title: "processor.d.ts uses Transformer without importing it",
          }
        - {
            by: gate,
            rests_on: regression,
            known: false,
            behaviour: false,
            upheld: true,
            title: "Public typings no longer compile without the DOM lib: processor.d.ts uses Transformer without importing it",
          }
        - {
            by: review,
            rests_on: judged,
            known: false,
            behaviour: false,
            upheld: false,
            title: "The plugin guidelines still require postcss.plugin, which the code now deprecates",
          }
        - {
            by: review,
            rests_on: judged,
            known: false,
            behaviour: false,
            upheld: false,
            title: "The plugin guidelines still require postcss.plugin, which the code now deprecates and no longer types",
          }
        - {
            by: review,
            rests_on: regression,
            known: true,
            behaviour: true,
            upheld: true,
            title: "Plugin packs made with postcss.plugin are silently skipped",
          }
        - {
            by: gate,
            rests_on: reproduced,
            known: false,
            behaviour: true,
            upheld: true,
            title: "A plugin object's root() hook loses `this`, while its other nine hooks are called on the plugin",
          }
- project: postcss/postcss
  commit: "7e36e153d075ef56ebc352f298b65f646c700a06"
  lines: 64
  repair: "68bd2139b5dcaf5a682bc2e8826d8557be2d1480"
  fault: "A Stringifier subclass that overrides raw() is no longer consulted for before, between, after, left or right when the node has that raw set, so custom stringifiers' formatting is ignored on parsed nodes. The commit's fast paths in block, body, comment and decl read node.raws directly and call this.raw() only when the value is undefined."
  arms:
    plain:
      seconds: 74
      blocks:
        - {
            by: plain,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Stringifier.decl() no longer calls this.rawValue(), so subclass overrides are ignored for declaration values",
          }
        - {
            by: plain,
            known: true,
            behaviour: true,
            upheld: true,
            title: "block(), body(), comment() and decl() bypass subclass overrides of raw() whenever the node has its own raw",
          }
    review:
      seconds: 49
      blocks:
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "decl() never calls this.rawValue(), so subclass overrides are ignored for declaration values",
          }
        - {
            by: review,
            rests_on: regression,
            known: true,
            behaviour: true,
            upheld: true,
            title: "Subclass overrides of raw() are bypassed whenever the node has its own raw value",
          }
    deep:
      seconds: 64
      blocks:
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "decl() never calls this.rawValue(), so subclass overrides are ignored for declaration values",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "decl() no longer calls this.rawValue(), so a subclass override is ignored for declaration values",
          }
        - {
            by: review,
            rests_on: regression,
            known: true,
            behaviour: true,
            upheld: true,
            title: "block, body, comment and decl skip a subclass's raw() override whenever the node has its own raw",
          }
        - {
            by: gate,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "decl() ignores a subclass's rawValue() override, changing the output of custom syntaxes",
          }
- project: Python-Markdown/markdown
  commit: "daa2d46b567e67aa4578a5c26a7d92e4cf5abc81"
  lines: 387
  repair: "a47899fd0f8f6086a3682abbbbbd75b60928d8c7"
  fault: "With the extra extension, a <div markdown=\"1\"> whose content, between blank lines, is `<span>1</span>\\n<span>2</span>` makes conversion loop forever. In the raw-html branch of the commit's _nested_markdown_in_html, items[i:right_listindex] is empty when the element ends in the same item, so nothing is deleted, a placeholder is inserted, and the loop meets the same item again."
  arms:
    plain:
      seconds: 567
      blocks:
        - {
            by: plain,
            known: true,
            behaviour: true,
            upheld: true,
            title: "Infinite loop with unbounded memory growth in _nested_markdown_in_html",
          }
        - {
            by: plain,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Last paragraph falls outside the element when no blank line precedes the closing tag",
          }
        - {
            by: plain,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Inner blocks starting with an autolink, void tag or comment disable Markdown for the rest of the element",
          }
        - {
            by: plain,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Stale block indexes pull following content into the element",
          }
        - {
            by: plain,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Entities in attributes of markdown elements are double-escaped",
          }
        - {
            by: plain,
            known: false,
            behaviour: true,
            upheld: true,
            title: "An unconsumed nested tag leaks placeholders and breaks all later markdown elements, even after reset()",
          }
    review:
      seconds: 134
      blocks:
        - {
            by: review,
            rests_on: regression,
            known: true,
            behaviour: true,
            upheld: true,
            title: "Conversion loops for ever, growing memory, when a paragraph in a markdown block starts with a tag and has text after it or is the last item",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "The last paragraph of a multi-paragraph block is put outside the element unless a blank line precedes the closing tag",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "A paragraph starting with an autolink, void tag or comment turns the rest of the block into raw HTML",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Content after the closing tag is pulled into the element when a raw child contains blank lines",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Reference definitions inside a markdown block invalidate the stored indexes, misplacing content or raising IndexError",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "A nested markdown div with several paragraphs loses text",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Entities in the attributes of a markdown element are escaped twice",
          }
        - {
            by: review,
            rests_on: reproduced,
            known: false,
            behaviour: true,
            upheld: false,
            title: "The docs promise span mode for address, but a top-level address element is never recognised",
          }
    deep:
      seconds: 476
      blocks:
        - {
            by: review,
            rests_on: regression,
            known: true,
            behaviour: true,
            upheld: true,
            title: 'Conversion loops for ever when a paragraph in a markdown="1" block starts with a tag that ends within that paragraph',
          }
        - {
            by: review,
            rests_on: regression,
            known: true,
            behaviour: true,
            upheld: true,
            title: 'Conversion loops for ever, growing memory, when a paragraph inside a markdown="1" block starts with an HTML tag',
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: 'The last paragraph of a multi-paragraph markdown="1" block is emitted outside the element',
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "The last paragraph falls outside the element when no blank line precedes the closing tag",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Text after the closing tag is pulled into the element when its block count shrinks after right_index is stored",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "The stored block count goes stale, so text after the closing tag is pulled into the element",
          }
        - {
            by: gate,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: 'All content of a markdown="1" element must stay inside it',
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Void tags, comments and autolinks at the start of a paragraph turn off Markdown for the rest of the block",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "An autolink, void tag or comment that starts a paragraph turns the rest of the markdown block into raw HTML",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "A multi-paragraph markdown div nested in another div silently loses text",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "A nested markdown div containing blank lines loses the text of its last paragraph",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: 'Entities in the attributes of a markdown="1" element are double-escaped',
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Entities in the attributes of a markdown element are escaped twice",
          }
        - {
            by: gate,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: 'Other attributes of a markdown="1" element must be preserved, not double-escaped',
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "One unconsumed tag placeholder breaks every later markdown block, even in other documents after reset()",
          }
        - {
            by: gate,
            rests_on: regression,
            known: true,
            behaviour: true,
            upheld: true,
            title: 'Conversion must terminate when the last block of a markdown="1" element starts with a tag',
          }
        - {
            by: gate,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: 'Markdown in or after a block starting with "<" inside a markdown="1" element must still be parsed',
          }
        - {
            by: gate,
            rests_on: reproduced,
            known: false,
            behaviour: true,
            upheld: true,
            title: "A reference or abbreviation definition before a nested markdown element must not crash conversion",
          }
- project: Python-Markdown/markdown
  commit: "e4396d657dd69364ad13c96baed36fa051fd366e"
  lines: 976
  repair: "93dddf9eb7b3263beda332e79ee84cf8ab9c13bb"
  fault: "With the new toc extension, headings h1, h2, h3, h1 put the second h1 in the nested h2 list instead of at the top level of the table of contents. TocPostprocessor.run pops list_stack only once (`if tag_level < level`) however many levels the heading steps back."
  arms:
    plain:
      seconds: 48
      blocks:
        - {
            by: plain,
            known: true,
            behaviour: true,
            upheld: true,
            title: "TOC level tracking pops exactly one list per level decrease, causing an IndexError or wrong/invalid nesting (toc.py:58-60)",
          }
        - {
            by: plain,
            known: false,
            behaviour: true,
            upheld: true,
            title: "A heading containing the marker causes infinite recursion",
          }
        - {
            by: plain,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Substring marker match replaces the whole element, deleting prose and code (toc.py:45-49)",
          }
        - {
            by: plain,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Headings with inline markup are truncated or omitted because only c.text is read",
          }
        - {
            by: plain,
            known: false,
            behaviour: true,
            upheld: true,
            title: "anchorlink=1 reorders the text of headings with inline markup",
          }
    review:
      seconds: 77
      blocks:
        - {
            by: review,
            rests_on: reproduced,
            known: true,
            behaviour: true,
            upheld: true,
            title: "Any drop in heading level pops exactly one list, which mis-nests entries or raises IndexError",
          }
        - {
            by: review,
            rests_on: reproduced,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Headings with inline markup are truncated in the TOC or left out",
          }
        - {
            by: review,
            rests_on: reproduced,
            known: false,
            behaviour: true,
            upheld: true,
            title: "anchorlink reorders the words of a heading that contains markup",
          }
        - {
            by: review,
            rests_on: reproduced,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Any element whose text contains the marker is replaced whole, destroying code samples and prose",
          }
        - {
            by: review,
            rests_on: reproduced,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Generated ids can be duplicate or empty, so TOC links miss their headings",
          }
        - {
            by: review,
            rests_on: reproduced,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Headings nested in another block are listed out of document order",
          }
        - {
            by: review,
            rests_on: judged,
            known: false,
            behaviour: false,
            upheld: true,
            title: "The new test is never run, has no expected output and contains no [TOC] marker",
          }
    deep:
      seconds: 114
      blocks:
        - {
            by: review,
            rests_on: reproduced,
            known: true,
            behaviour: true,
            upheld: true,
            title: "Exactly one list is popped on every move to a shallower heading, which crashes or mis-nests the TOC",
          }
        - {
            by: review,
            rests_on: reproduced,
            known: true,
            behaviour: true,
            upheld: true,
            title: "Every decrease in header level pops exactly one list, which crashes or misnests the TOC",
          }
        - {
            by: review,
            rests_on: reproduced,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Any element whose text merely contains the marker is replaced, destroying prose and code, and a heading containing it crashes",
          }
        - {
            by: review,
            rests_on: reproduced,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Any element whose text contains the marker is replaced, destroying code samples and surrounding prose",
          }
        - {
            by: gate,
            rests_on: reproduced,
            known: false,
            behaviour: true,
            upheld: true,
            title: "A code block that mentions the marker must not lose its content",
          }
        - {
            by: review,
            rests_on: reproduced,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Headings with inline markup are omitted, truncated or reordered because only c.text is used",
          }
        - {
            by: review,
            rests_on: reproduced,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Headers with inline markup are omitted from the TOC or truncated",
          }
        - {
            by: review,
            rests_on: reproduced,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Generated ids can be duplicate or empty, so TOC links go to the wrong place",
          }
        - {
            by: review,
            rests_on: reproduced,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Generated ids can be duplicate or empty, so TOC links go to the wrong place",
          }
        - {
            by: review,
            rests_on: reproduced,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Internal HTML-stash placeholders leak into generated ids",
          }
        - {
            by: review,
            rests_on: reproduced,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Headings nested in another block are listed out of document order, under the wrong section",
          }
        - {
            by: review,
            rests_on: reproduced,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Headers nested in blockquotes or list items are listed out of document order",
          }
        - {
            by: review,
            rests_on: reproduced,
            known: false,
            behaviour: true,
            upheld: true,
            title: "anchorlink=1 duplicates a heading's existing id",
          }
        - {
            by: review,
            rests_on: reproduced,
            known: false,
            behaviour: true,
            upheld: true,
            title: "anchorlink=1 duplicates an existing header id",
          }
        - {
            by: review,
            rests_on: judged,
            known: false,
            behaviour: false,
            upheld: true,
            title: "The added test is never run, has no expected output and contains no [TOC] marker",
          }
        - {
            by: review,
            rests_on: judged,
            known: false,
            behaviour: false,
            upheld: true,
            title: "The added test cannot fail: it is never run, has no expected output and has no [TOC] marker",
          }
        - {
            by: review,
            rests_on: reproduced,
            known: false,
            behaviour: true,
            upheld: true,
            title: "anchorlink=1 reorders the words of a header that contains inline markup",
          }
        - {
            by: review,
            rests_on: reproduced,
            known: false,
            behaviour: true,
            upheld: true,
            title: "The TOC processor ties with prettify in priority; when it runs second, a trailing marker yields broken HTML",
          }
        - {
            by: gate,
            rests_on: reproduced,
            known: true,
            behaviour: true,
            upheld: true,
            title: "The TOC must return to the right depth when the heading level drops by more than one",
          }
        - {
            by: gate,
            rests_on: reproduced,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Valid heading sequences must not crash the conversion",
          }
        - {
            by: gate,
            rests_on: reproduced,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Headings with inline markup must appear in the TOC with their full text",
          }
- project: Python-Markdown/markdown
  commit: "f9253495f5d9919f2fdd5e147832b5fc21330f65"
  lines: 46
  repair: "c4386475a6b6daea43b7d7717add4271adc9a3c1"
  fault: "A raw HTML block holding a comment such as `<!--<!endif]-->` loses that comment and following content (the next <td> line disappears). The commit's handle_comment computes the position as `len(self.rawdata) - len(data)`, assuming the comment runs to the end of the buffer, so an ordinary comment is mistaken for a bogus `</` one whenever `</` happens to lie at that offset, and the parser jumps there."
  arms:
    plain:
      seconds: 266
      blocks:
        - {
            by: plain,
            known: true,
            behaviour: true,
            upheld: true,
            title: "handle_comment mistakes valid comments for an unclosed '</' and silently drops document content (markdown/htmlparser.py:279-285)",
          }
    review:
      seconds: 56
      blocks:
        - {
            by: review,
            rests_on: regression,
            known: true,
            behaviour: true,
            upheld: true,
            title: "A valid closed comment is mistaken for an unclosed '</', and the comment and following content are silently dropped",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "A comment ending in '--!>' is rewritten to '-->', even inside code spans and code blocks",
          }
    deep:
      seconds: 94
      blocks:
        - {
            by: review,
            rests_on: regression,
            known: true,
            behaviour: true,
            upheld: true,
            title: "A valid comment silently deletes the document up to a later closing tag when its length matches that tag's distance from the end",
          }
        - {
            by: review,
            rests_on: regression,
            known: true,
            behaviour: true,
            upheld: true,
            title: "A valid comment is mistaken for an unclosed '</', and everything from the comment to a later closing tag is silently dropped",
          }
        - {
            by: gate,
            rests_on: regression,
            known: true,
            behaviour: true,
            upheld: true,
            title: "A well-formed comment destroys document content when an unrelated '</' sits len(comment text)+2 characters from the end of the input",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "A comment ending in --!> is now rewritten to -->, even inside code spans and code blocks",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "A comment ending in '--!>' is rewritten to '-->', even inside a code span",
          }
        - {
            by: gate,
            rests_on: regression,
            known: true,
            behaviour: true,
            upheld: true,
            title: "A property probe is red: python3 -B .probes/2/p.py",
          }
- project: python-poetry/tomlkit
  commit: "ad7dfe0c96b509f0508cdd8469a33dca3797a7d3"
  lines: 339
  repair: "97487d2b91b736a425499c7382a635539d910828"
  fault: "Calling Array.add_line(comment=...) with no values after a line of values renders a stray comma before the comment (`,# Line 2`), which is invalid TOML. The commit's add_line finds the last value with `next(v for v in self._value[::-1] if v.value)`, a truthiness test that also matches the dummy Null() value of a comment-only group, and gives that group a comma."
  arms:
    plain:
      seconds: 84
      blocks:
        - {
            by: plain,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Array.__str__ raises AttributeError when the array contains whitespace or commas (v.value.value over _iter_items(), which yields items rather than groups)",
          }
        - {
            by: plain,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Array.__delitem__ crashes deleting the first element when the next group has indent None, and skips _reindex()",
          }
        - {
            by: plain,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Null placeholders leak through _getstate into Array.__init__, so deepcopy/pickle add phantom None elements",
          }
        - {
            by: plain,
            known: true,
            behaviour: true,
            upheld: true,
            title: "add_line attaches a comma to a comment-only group (Null passes the `if v.value` test), producing invalid TOML",
          }
        - {
            by: plain,
            known: false,
            behaviour: true,
            upheld: true,
            title: "append omits the separating comma when the last value has no comma and is followed by a comment line",
          }
        - {
            by: plain,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Deleting an element whose comma is preceded by whitespace or a newline leaves an orphan comma, producing invalid TOML",
          }
        - {
            by: plain,
            known: false,
            behaviour: true,
            upheld: true,
            title: "insert/append stores Comment and Whitespace items as group values, so they get commas and the output is invalid",
          }
        - {
            by: plain,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Deleting a slice with a negative start now silently removes every element from the serialized array",
          }
    review:
      seconds: 110
      blocks:
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Deleting the first value of a line removes the line break, so the rest of that line can be swallowed by a comment",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Deleting a value whose comma follows whitespace leaves the comma behind and produces invalid TOML",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "append() writes the new value inside a trailing comment when the last line holds several values",
          }
        - {
            by: review,
            rests_on: reproduced,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Deleting a slice with a negative start silently removes every value from the output",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "str() of an ordinary non-empty array raises AttributeError",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Copying or pickling an array with a comment line adds None elements",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Deleting the first item raises AttributeError when the next has no leading whitespace",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "append() omits the separating comma when a comment line follows the last value",
          }
        - {
            by: review,
            rests_on: regression,
            known: true,
            behaviour: true,
            upheld: true,
            title: "add_line() picks the previous value by truthiness and adds a comma to comment-only lines",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "add_line() forces a comma onto a line written with add_comma=False, doubling caller-supplied commas",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "An inserted Comment or Whitespace is treated as a value, breaking indices and output",
          }
        - {
            by: review,
            rests_on: reproduced,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Deleting the last item of a multiline array still comments out the closing bracket when it shares that item's line",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: false,
            title: "Appending to '[ ]' now gives lopsided padding, and two tests were edited to accept it",
          }
    deep:
      seconds: 162
      blocks:
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Copying or pickling an array with a standalone comment adds None elements to its data",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Copying or pickling an array with a comment line adds None elements",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Deleting an item removes the newline that ends the previous comment, silently commenting out the next value",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Deleting an item removes the newline that ends the preceding comment",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Deleting an item whose comma follows whitespace leaves the comma behind and writes invalid TOML",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Deleting an item whose comma is preceded by whitespace leaves an orphan comma",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Inserted comments and whitespace are treated as values, so later edits hit the wrong slot",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Appended Comment or Whitespace items are treated as values",
          }
        - {
            by: review,
            rests_on: reproduced,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Deleting a slice with a negative start silently erases surviving items from the output",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Deleting a slice with a negative start silently erases the whole array from the output",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "append writes the new value inside the preceding comment",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "str() of an ordinary array raises AttributeError",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "str() of almost any array raises AttributeError",
          }
        - {
            by: gate,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "str() of a non-empty array raises AttributeError",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Deleting the first item crashes when the next item has no indent",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Deleting the first item crashes when the next item has no indent",
          }
        - {
            by: gate,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Deleting the first item crashes when the next item has no indent",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Appending after a standalone comment omits the separating comma",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "append after a comment-only line omits the separating comma",
          }
        - {
            by: review,
            rests_on: regression,
            known: true,
            behaviour: true,
            upheld: true,
            title: "add_line after a comment-only line puts a comma on the comment line and writes invalid TOML",
          }
        - {
            by: review,
            rests_on: regression,
            known: true,
            behaviour: true,
            upheld: true,
            title: "add_line picks the group to receive a comma by truthiness, producing invalid TOML",
          }
        - {
            by: gate,
            rests_on: regression,
            known: true,
            behaviour: true,
            upheld: true,
            title: "add_line after a comment-only line emits a stray comma and invalid TOML",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "add_line forces a comma onto a line added with add_comma=False, and the test was changed to accept it",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: false,
            title: "Appending to '[ ]' loses the leading space, and two tests were edited to accommodate it",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "add_line inserts before earlier trailing whitespace, moving blank lines and commenting out values",
          }
        - {
            by: gate,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Deleting an item whose comma follows whitespace leaves invalid TOML",
          }
- project: python-poetry/tomlkit
  commit: "e6e5d3803ba2942c5e19e3c083d289009c27338c"
  lines: 112
  repair: "e3b7332de2b5bd7acf56883630a50de65c6b57ce"
  fault: "With out-of-order tables ([foo.bar.baz], [foo.bar], [other], [foo.tee]), `del doc['foo']['bar']` raises NonExistentKey. The commit makes OutOfOrderTableProxy._tables_map a list per key with `setdefault(k, []).append(table_idx)`, so a key occurring twice in one table records the index twice and __delitem__ removes it twice from the same table."
  arms:
    plain:
      seconds: 54
      blocks:
        - {
            by: plain,
            known: false,
            behaviour: true,
            upheld: true,
            title: "OutOfOrderTableProxy.__setitem__ removes whole table parts instead of only the overwritten key, silently losing sibling data (tomlkit/container.py:840-842)",
          }
        - {
            by: plain,
            known: true,
            behaviour: true,
            upheld: true,
            title: "_tables_map records the same part repeatedly for dotted keys sharing a prefix (tomlkit/container.py:817), so delete/pop raises and assignment drops the part",
          }
        - {
            by: plain,
            known: false,
            behaviour: true,
            upheld: true,
            title: "_remove_table shrinks _tables without updating _tables_map; overwrites and multi-part deletes now leave stale indices, causing IndexError or writes to the …",
          }
    review:
      seconds: 56
      blocks:
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Overwriting a key removes whole later table parts, silently losing unrelated sibling keys",
          }
        - {
            by: review,
            rests_on: regression,
            known: true,
            behaviour: true,
            upheld: true,
            title: "A key repeated within one part (dotted keys) records that part twice, so deleting it raises NonExistentKey",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Assignment now shrinks _tables without updating _tables_map, so later operations on the same proxy raise IndexError or hit the wrong part",
          }
    deep:
      seconds: 279
      blocks:
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Overwriting a key that spans several parts silently deletes unrelated keys in the later parts",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Overwriting a key that spans several parts drops whole parent parts, silently losing unrelated sibling keys",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Removing parts leaves stale indices in _tables_map, so update() or a second edit on the same proxy fails",
          }
        - {
            by: review,
            rests_on: reproduced,
            known: false,
            behaviour: true,
            upheld: false,
            title: "Overwriting through a nested proxy leaves the later parts in the document",
          }
        - {
            by: gate,
            rests_on: reproduced,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Overwriting one key of an out-of-order table silently deletes unrelated sibling keys",
          }
        - {
            by: gate,
            rests_on: reproduced,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Overwriting a multi-part key leaves stale part indices, so the next write through the same table crashes",
          }
        - {
            by: review,
            rests_on: regression,
            known: true,
            behaviour: true,
            upheld: true,
            title: "A key repeated within one part (dotted keys) records that part twice, so deleting it raises NonExistentKey",
          }
        - {
            by: review,
            rests_on: regression,
            known: true,
            behaviour: true,
            upheld: true,
            title: "A key occurring twice within one part records that part's index twice, so deleting or overwriting it raises",
          }
        - {
            by: gate,
            rests_on: regression,
            known: true,
            behaviour: true,
            upheld: true,
            title: "Deleting or overwriting an existing key crashes when it occurs more than once in one part of an out-of-order table (regression)",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Overwriting shrinks _tables without re-indexing _tables_map, so later writes on the proxy raise IndexError or hit the wrong part",
          }
        - {
            by: review,
            rests_on: reproduced,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Deleting a multi-part key raises and leaves a part behind when an earlier part of the table is empty",
          }
        - {
            by: review,
            rests_on: reproduced,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Deleting a multi-part key raises half-way when an earlier part of the parent is an empty table",
          }
        - {
            by: gate,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "A differential probe is red: python3 .probes/2/probe.py",
          }
- project: tidwall/gjson
  commit: "0360deb6d803e8c271363ce5f6c85d6cd843a3a0"
  lines: 281
  repair: "bf4efcb3c18d1825b2988603dea5909140a5302b"
  fault: 'Get(`[{`, `@join:{"preserve":true}`) panics with slice bounds out of range [1:0]. The new unwrap helper tests `len(json) >= 2 && json[0] == ''['' || json[0] == ''{''` without parentheses, so the length guard does not cover the `{` case and a lone `{` is sliced as json[1:0].'
  arms:
    plain:
      seconds: 59
      blocks:
        - {
            by: plain,
            known: false,
            behaviour: true,
            upheld: true,
            title: "@flatten emits invalid JSON for empty child arrays: modFlatten writes a comma even when the unwrapped child is empty",
          }
        - {
            by: plain,
            known: false,
            behaviour: true,
            upheld: true,
            title: "@join with preserve emits invalid JSON for empty objects: modJoin writes a comma even when the unwrapped object is empty",
          }
        - {
            by: plain,
            known: true,
            behaviour: true,
            upheld: true,
            title: "unwrap panics on a lone '{': &&/|| precedence applies the len >= 2 guard only to '[', breaking the documented guarantee that invalid JSON will not panic",
          }
    review:
      seconds: 85
      blocks:
        - {
            by: review,
            rests_on: reproduced,
            known: false,
            behaviour: true,
            upheld: true,
            title: "@flatten emits malformed JSON when a child array is empty",
          }
        - {
            by: review,
            rests_on: reproduced,
            known: false,
            behaviour: true,
            upheld: true,
            title: "@join with preserve emits malformed JSON when an object is empty",
          }
        - {
            by: review,
            rests_on: reproduced,
            known: false,
            behaviour: true,
            upheld: true,
            title: 'The documented "true" argument of @join is ignored, so duplicate keys are dropped',
          }
        - {
            by: review,
            rests_on: regression,
            known: true,
            behaviour: true,
            upheld: true,
            title: "unwrap panics on a lone '{' because its length guard covers only '['",
          }
    deep:
      seconds: 73
      blocks:
        - {
            by: review,
            rests_on: reproduced,
            known: false,
            behaviour: true,
            upheld: true,
            title: "@flatten emits invalid JSON when a child array is empty",
          }
        - {
            by: review,
            rests_on: reproduced,
            known: false,
            behaviour: true,
            upheld: true,
            title: "@flatten emits stray commas, and so invalid JSON, for empty child arrays",
          }
        - {
            by: gate,
            rests_on: reproduced,
            known: false,
            behaviour: true,
            upheld: true,
            title: "@flatten emits invalid JSON when a child array is empty",
          }
        - {
            by: review,
            rests_on: reproduced,
            known: false,
            behaviour: true,
            upheld: true,
            title: "@join with preserve emits invalid JSON when an object is empty",
          }
        - {
            by: review,
            rests_on: reproduced,
            known: false,
            behaviour: true,
            upheld: true,
            title: "@join with preserve emits stray commas, and so invalid JSON, for empty objects",
          }
        - {
            by: gate,
            rests_on: reproduced,
            known: false,
            behaviour: true,
            upheld: true,
            title: "@join with preserve emits invalid JSON when an object is empty",
          }
        - {
            by: review,
            rests_on: reproduced,
            known: false,
            behaviour: true,
            upheld: true,
            title: "The documented `true` argument of @join is ignored and duplicate keys are dropped",
          }
        - {
            by: review,
            rests_on: reproduced,
            known: false,
            behaviour: true,
            upheld: true,
            title: "The documented true argument of @join is ignored, so duplicate keys are dropped",
          }
        - {
            by: gate,
            rests_on: reproduced,
            known: false,
            behaviour: true,
            upheld: true,
            title: "@join ignores the documented arg true and drops duplicate keys",
          }
        - {
            by: review,
            rests_on: regression,
            known: true,
            behaviour: true,
            upheld: true,
            title: "unwrap panics on a lone `{` because its length guard covers only `[`",
          }
        - {
            by: review,
            rests_on: regression,
            known: true,
            behaviour: true,
            upheld: true,
            title: "unwrap panics on a lone '{' because its length guard covers only '['",
          }
- project: tidwall/gjson
  commit: "1ed2249f74b3f06f3f84d6c4a781e29f0a93bdc6"
  lines: 385
  repair: "c5e72cdf74dff23857243dd662c465b810891c21"
  fault: 'Get(`{"@key":"value"}`, "@key") returned "value" before and now finds nothing. The new modifier branch in Get assigns execModifier''s remaining path to `path` even when no such modifier exists (ok is false), so the ordinary lookup goes on with an emptied or truncated path.'
  arms:
    plain:
      seconds: 127
      blocks:
        - {
            by: plain,
            known: true,
            behaviour: true,
            upheld: true,
            title: "Regression: keys starting with '@' that are not modifiers can no longer be read. Get overwrites path with execModifier's pathOut even when ok is false",
          }
        - {
            by: plain,
            known: false,
            behaviour: true,
            upheld: true,
            title: "parseArrayPath never sets r.piped = true, so a pipe after an array index, count or query is silently dropped",
          }
        - {
            by: plain,
            known: false,
            behaviour: true,
            upheld: true,
            title: "parseObjectPath's escape-mode loop does not recognise '|', so chaining fails after a key containing an escape",
          }
        - {
            by: plain,
            known: false,
            behaviour: true,
            upheld: true,
            title: "A pipe after #.key or #[...]#.key is applied to each element instead of to the resulting array",
          }
        - {
            by: plain,
            known: false,
            behaviour: true,
            upheld: true,
            title: "A quoted-string modifier argument swallows the rest of the chain, because execModifier uses parseSquash, which only handles '{' and '['",
          }
    review:
      seconds: 103
      blocks:
        - {
            by: review,
            rests_on: regression,
            known: true,
            behaviour: true,
            upheld: true,
            title: "Keys starting with '@' that are not modifiers can no longer be read",
          }
        - {
            by: review,
            rests_on: reproduced,
            known: false,
            behaviour: true,
            upheld: true,
            title: "A pipe after an array component is silently dropped because parseArrayPath never sets piped",
          }
        - {
            by: review,
            rests_on: reproduced,
            known: false,
            behaviour: true,
            upheld: true,
            title: "A pipe after a key containing an escape is treated as part of the key",
          }
        - {
            by: review,
            rests_on: reproduced,
            known: false,
            behaviour: true,
            upheld: true,
            title: "A JSON string argument to a modifier swallows the rest of the chain",
          }
        - {
            by: review,
            rests_on: reproduced,
            known: false,
            behaviour: true,
            upheld: true,
            title: "A pipe after '#.key' or '#[...]#.key' is applied to each element instead of to the query result",
          }
        - {
            by: review,
            rests_on: reproduced,
            known: false,
            behaviour: true,
            upheld: false,
            title: "The documented @pretty prefix option loses the whole result or the first line's prefix",
          }
        - {
            by: review,
            rests_on: judged,
            known: false,
            behaviour: false,
            upheld: true,
            title: 'README says "children|@reverse|#" returns "Jack", but it returns 3',
          }
    deep:
      seconds: 81
      blocks:
        - {
            by: review,
            rests_on: regression,
            known: true,
            behaviour: true,
            upheld: true,
            title: "Keys starting with @ that are not modifiers can no longer be looked up",
          }
        - {
            by: review,
            rests_on: regression,
            known: true,
            behaviour: true,
            upheld: true,
            title: "Keys that start with '@' and are not modifiers can no longer be read",
          }
        - {
            by: gate,
            rests_on: regression,
            known: true,
            behaviour: true,
            upheld: true,
            title: "Keys starting with '@' that name no modifier no longer resolve (regression)",
          }
        - {
            by: review,
            rests_on: reproduced,
            known: false,
            behaviour: true,
            upheld: true,
            title: "A pipe after an array component is silently dropped because parseArrayPath never sets piped",
          }
        - {
            by: review,
            rests_on: reproduced,
            known: false,
            behaviour: true,
            upheld: true,
            title: "A pipe after an array component is silently dropped",
          }
        - {
            by: gate,
            rests_on: reproduced,
            known: false,
            behaviour: true,
            upheld: true,
            title: "The rest of a chain is silently dropped after an array index or query",
          }
        - {
            by: review,
            rests_on: reproduced,
            known: false,
            behaviour: true,
            upheld: true,
            title: "A pipe after a key containing an escape is treated as part of the key",
          }
        - {
            by: review,
            rests_on: reproduced,
            known: false,
            behaviour: true,
            upheld: true,
            title: "A pipe after a key containing an escape is treated as part of the key",
          }
        - {
            by: review,
            rests_on: reproduced,
            known: false,
            behaviour: true,
            upheld: true,
            title: "A pipe after #.key or #[...]#.key is applied to each element instead of to the path's result",
          }
        - {
            by: review,
            rests_on: reproduced,
            known: false,
            behaviour: true,
            upheld: true,
            title: "A JSON string argument to a modifier swallows the rest of the chain",
          }
        - {
            by: review,
            rests_on: reproduced,
            known: false,
            behaviour: true,
            upheld: true,
            title: "A quoted string argument swallows the rest of the chain",
          }
        - {
            by: gate,
            rests_on: reproduced,
            known: false,
            behaviour: true,
            upheld: true,
            title: "A JSON string modifier argument swallows the rest of the chain",
          }
        - {
            by: review,
            rests_on: reproduced,
            known: false,
            behaviour: true,
            upheld: false,
            title: "The documented @pretty prefix option gives an empty or misaligned result",
          }
        - {
            by: review,
            rests_on: reproduced,
            known: false,
            behaviour: true,
            upheld: false,
            title: "The documented @pretty 'prefix' option loses the first line's prefix or the whole result",
          }
        - {
            by: review,
            rests_on: judged,
            known: false,
            behaviour: false,
            upheld: true,
            title: 'README says children|@reverse|# returns "Jack", but it returns 3',
          }
        - {
            by: review,
            rests_on: judged,
            known: false,
            behaviour: false,
            upheld: true,
            title: "The README's chaining example shows a result the code does not give",
          }
        - {
            by: gate,
            rests_on: reproduced,
            known: false,
            behaviour: false,
            upheld: true,
            title: "The README chaining example states a wrong result",
          }
        - {
            by: review,
            rests_on: reproduced,
            known: false,
            behaviour: true,
            upheld: true,
            title: "A pipe after '#.key' or '#[...]#.key' is applied to each element instead of the result",
          }
        - {
            by: gate,
            rests_on: reproduced,
            known: false,
            behaviour: true,
            upheld: true,
            title: "A pipe is not recognised after a key containing an escape",
          }
- project: yuin/goldmark
  commit: "667a2920f2f6b8c42c726c032381c26df2a5bf96"
  lines: 353
  repair: "184f8ef62242381890547fe7e844aaf255ad5257"
  fault: 'With parser.WithAttribute(), the heading "## `records(self, zone, params={})`" is cut off at the `{`, losing the rest of its text. The rewritten parseLastLineAttributes checks that nothing follows the attributes with line[end.Stop:], which is the end of the line and so always blank, instead of line[end.Start:]; braces in the middle of a heading are taken as trailing attributes.'
  arms:
    plain:
      seconds: 54
      blocks:
        - {
            by: plain,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Multiple classes on a heading panic: ParseAttributes merges them into [][]byte, but RenderAttributes (renderer/html/html.go) asserts attr.Value.([]byte)",
          }
        - {
            by: plain,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Number, boolean, null and array attribute values panic on the unchecked .([]byte) assertion in RenderAttributes",
          }
        - {
            by: plain,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Class merging in ParseAttributes (parser/attribute.go) panics on non-string class values via unchecked v.([]byte) / attr.Value.([]byte)",
          }
        - {
            by: plain,
            known: true,
            behaviour: true,
            upheld: true,
            title: "parseLastLineAttributes drops heading text after a mid-line attribute block: it checks line[end.Stop:] (end of line, always blank) instead of line[end.Start:]",
          }
        - {
            by: plain,
            known: false,
            behaviour: true,
            upheld: true,
            title: "atxHeadingParser.Open no longer checks that the rest of the line is blank after attributes following a closing #, so text is lost",
          }
        - {
            by: plain,
            known: false,
            behaviour: true,
            upheld: true,
            title: "atxHeadingParser.Open runs ParseAttributes on the document reader, whose SkipSpaces crosses newlines, so later paragraphs are consumed as attributes",
          }
        - {
            by: plain,
            known: false,
            behaviour: true,
            upheld: true,
            title: "parseLastLineAttributes rescans inside a successfully parsed block, so a { in a quoted value overrides the valid result",
          }
    review:
      seconds: 153
      blocks:
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "A heading with two classes, including the README example, panics in the renderer",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Number, boolean, null, array and object values panic on unchecked []byte assertions",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "An unterminated attribute list panics at the end of the heading text",
          }
        - {
            by: review,
            rests_on: regression,
            known: true,
            behaviour: true,
            upheld: true,
            title: "Heading text after a mid-line brace group is silently dropped",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Empty braces at the end of a heading are stripped from its text",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "A closed ATX heading consumes a following line that starts with braces",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "A brace inside a quoted value overwrites the successful parse of the attribute list",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: false,
            title: "Single-quoted and many unquoted values that worked are no longer recognised",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: false,
            title: "An escaped backslash before the attribute list is taken to escape the brace",
          }
    deep:
      seconds: 162
      blocks:
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "A heading with two classes, including the README example, panics in the renderer",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Number, boolean, null, array and object attribute values panic in the renderer",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "A heading with two classes, including the README example, panics in the renderer",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Numeric, boolean, null, array and object attribute values panic in the renderer",
          }
        - {
            by: gate,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "A heading with more than one class, including the README's example, must render without panicking",
          }
        - {
            by: gate,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Numeric and boolean attribute values must render without panicking",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Merging a class value that is not a string panics in the parser",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Merging a non-string class value panics in the parser",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "An unclosed attribute list panics with index out of range",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "An unterminated attribute block panics on inputs that the base rendered",
          }
        - {
            by: review,
            rests_on: regression,
            known: true,
            behaviour: true,
            upheld: true,
            title: "Braces in the middle of a heading are taken as attributes and the rest of the heading is dropped",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Empty braces at the end of a heading are removed from its text",
          }
        - {
            by: review,
            rests_on: regression,
            known: true,
            behaviour: true,
            upheld: true,
            title: "Braces in the middle of a heading are taken as attributes and the rest of the heading is dropped",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Empty braces at the end of a heading are removed from its text",
          }
        - {
            by: gate,
            rests_on: regression,
            known: true,
            behaviour: true,
            upheld: true,
            title: "Heading text after a non-trailing {...} must not be dropped",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Text after the attribute block is dropped in the closing-# form",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Text after the attributes of a closed ATX heading is dropped",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "A closed ATX heading reads attributes from later lines and deletes that content",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "A closed ATX heading takes attributes from later lines and swallows their content",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "A `{` inside a quoted value discards the valid attribute block",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: false,
            title: "Single-quoted and many unquoted attribute values are no longer recognised",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: false,
            title: "Single-quoted values and many unquoted values no longer parse on headings",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: false,
            title: "An escaped backslash before `{` is treated as escaping the brace",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: false,
            title: "An escaped backslash before the attribute list is read as escaping the brace",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "An opening brace inside a quoted value discards the whole attribute list",
          }
- project: yuin/goldmark
  commit: "779298de0f30a810fb23ab9fe4f9f9521c596454"
  lines: 154
  repair: "2589b6a801c1e604888cbd010e867a5614c3021e"
  fault: "`# A` (any one-character ATX heading) renders as an empty <h1></h1>. The rewritten closing-sequence handling in atxHeadingParser.Open treats i == 0 as an all-# empty heading without checking that line[0] is '#', and i is 0 for any one-byte content."
  arms:
    plain:
      seconds: 208
      blocks:
        - {
            by: plain,
            known: true,
            behaviour: true,
            upheld: true,
            title: "ATX headings whose text is a single byte, or a single byte followed by '#' characters, lose their text (parser/atx_heading.go, Open)",
          }
    review:
      seconds: 109
      blocks:
        - {
            by: review,
            rests_on: regression,
            known: true,
            behaviour: true,
            upheld: true,
            title: "Headings of one character, or one character followed by #, render empty",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Attributes placed before the closing # sequence are no longer parsed",
          }
    deep:
      seconds: 133
      blocks:
        - {
            by: review,
            rests_on: regression,
            known: true,
            behaviour: true,
            upheld: true,
            title: "ATX headings whose text is one ASCII character, optionally followed by #s (`# A`, `## C#`), render empty",
          }
        - {
            by: review,
            rests_on: regression,
            known: true,
            behaviour: true,
            upheld: true,
            title: "ATX headings whose text is one byte, or one byte followed by #s, are rendered empty",
          }
        - {
            by: gate,
            rests_on: regression,
            known: true,
            behaviour: true,
            upheld: true,
            title: "ATX headings whose text is one character (or one character followed by #) lose their text",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Attributes placed before the closing # sequence are no longer parsed and appear as heading text",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Attributes placed before a closing # sequence are no longer parsed and appear as heading text",
          }
        - {
            by: gate,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Attributes placed before a closing # sequence are no longer parsed and leak into the heading text",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: false,
            title: "A heading with a nested value for id now panics, where the base rendered it as text",
          }
- project: yuin/goldmark
  commit: "e9b382fb0ac47c18f711fabe8f355d91111150af"
  lines: 377
  repair: "64d4e16bf4548242453a87665afd78954f1aae3e"
  fault: 'With the new Footnote extension, "test![^1]" followed by a definition of [^1] renders the literal text test![^1] and no footnote link, while "test[^1]" works. The new inline footnoteParser triggers only on ''['', so after a ''!'' the link parser consumes "![" as an image opener and the footnote parser never runs.'
  arms:
    plain:
      seconds: 145
      blocks:
        - {
            by: plain,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Debug root.Dump left enabled in parser.Parse (parser/parser.go:689): every parse prints the whole AST and document text to stdout",
          }
        - {
            by: plain,
            known: false,
            behaviour: true,
            upheld: true,
            title: "renderFootnoteList ends with an opening tag ('<' instead of '</'), so the footnote container is never closed",
          }
        - {
            by: plain,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Panic on an indented whitespace-only line in a footnote: Continue does not consume blank lines, so an all-blank code block opens and hits the existing …",
          }
        - {
            by: plain,
            known: false,
            behaviour: true,
            upheld: true,
            title: "footnoteBlockParser.Open miscomputes the content offset (one past the first character after the colon, with IndentPosition's -1 unchecked) and silently loses …",
          }
    review:
      seconds: 375
      blocks:
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Every Parse dumps the AST and source text to stdout",
          }
        - {
            by: review,
            rests_on: reproduced,
            known: false,
            behaviour: true,
            upheld: true,
            title: "The footnote list ends with a second opening tag instead of a closing tag",
          }
        - {
            by: review,
            rests_on: reproduced,
            known: false,
            behaviour: true,
            upheld: true,
            title: "The content offset after the colon is one too far, so footnote text is lost",
          }
        - {
            by: review,
            rests_on: reproduced,
            known: true,
            behaviour: true,
            upheld: true,
            title: "A footnote reference directly after an exclamation mark is not recognised",
          }
        - {
            by: review,
            rests_on: reproduced,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Footnotes are numbered and listed in definition order rather than reference order",
          }
        - {
            by: review,
            rests_on: reproduced,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Appending the footnote list to the root mid-parse breaks a following definition list",
          }
        - {
            by: review,
            rests_on: reproduced,
            known: false,
            behaviour: true,
            upheld: true,
            title: "The label is read from the wrong source offset when the line has tab padding",
          }
    deep:
      seconds: 166
      blocks:
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Every Parse call dumps the AST and document text to stdout",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Every Parse/Convert prints the whole AST to stdout",
          }
        - {
            by: gate,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Parsing must not write to stdout: every Parse/Convert now prints a debug AST dump",
          }
        - {
            by: review,
            rests_on: reproduced,
            known: false,
            behaviour: true,
            upheld: true,
            title: "The footnote list ends with a second opening tag instead of a closing tag",
          }
        - {
            by: review,
            rests_on: reproduced,
            known: false,
            behaviour: true,
            upheld: true,
            title: "The footnote list ends with a second opening tag instead of a closing tag",
          }
        - {
            by: gate,
            rests_on: reproduced,
            known: false,
            behaviour: true,
            upheld: true,
            title: "The footnote list must close its wrapper element: it ends with a second opening tag",
          }
        - {
            by: review,
            rests_on: reproduced,
            known: false,
            behaviour: true,
            upheld: true,
            title: "The content offset is one byte too far, so footnote text is dropped",
          }
        - {
            by: review,
            rests_on: reproduced,
            known: false,
            behaviour: true,
            upheld: true,
            title: "The content offset is one byte too far, so note text is lost after a tab or a one-character first word",
          }
        - {
            by: gate,
            rests_on: reproduced,
            known: false,
            behaviour: true,
            upheld: true,
            title: "A footnote definition must not lose text: a one-character first word directly after the colon is dropped",
          }
        - {
            by: review,
            rests_on: reproduced,
            known: true,
            behaviour: true,
            upheld: true,
            title: "A footnote reference directly after an exclamation mark is not recognised",
          }
        - {
            by: review,
            rests_on: reproduced,
            known: true,
            behaviour: true,
            upheld: true,
            title: "A reference after an exclamation mark is not recognised",
          }
        - {
            by: review,
            rests_on: reproduced,
            known: false,
            behaviour: true,
            upheld: true,
            title: "The first footnote definition breaks a definition list that follows it",
          }
        - {
            by: review,
            rests_on: reproduced,
            known: false,
            behaviour: true,
            upheld: true,
            title: "A definition list straight after the first footnote definition panics",
          }
        - {
            by: review,
            rests_on: reproduced,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Footnotes are numbered and listed in definition order rather than reference order",
          }
        - {
            by: review,
            rests_on: reproduced,
            known: false,
            behaviour: true,
            upheld: true,
            title: "The label is read from the wrong bytes when the definition line has tab padding",
          }
        - {
            by: review,
            rests_on: reproduced,
            known: false,
            behaviour: true,
            upheld: true,
            title: "The label is read from the wrong bytes when the line has tab padding",
          }
        - {
            by: review,
            rests_on: reproduced,
            known: false,
            behaviour: true,
            upheld: true,
            title: "An indented whitespace-only line after a footnote definition panics",
          }
- project: BurntSushi/toml
  commit: "b535ff89e48996de98ace1301decf94a3a480aa8"
  lines: 115
  arms:
    plain:
      seconds: 156
      blocks: []
    review:
      seconds: 42
      blocks: []
    deep:
      seconds: 305
      blocks: []
- project: delvedor/find-my-way
  commit: "eddab86e7612ec433d042e03b4333341eda6f6f3"
  lines: 60
  arms:
    plain:
      seconds: 65
      blocks: []
    review:
      seconds: 40
      blocks: []
    deep:
      seconds: 104
      blocks:
        - {
            by: review,
            rests_on: reproduced,
            known: false,
            behaviour: true,
            upheld: false,
            title: "find() still returns an ordinary params object on the onBadUrl path",
          }
        - {
            by: review,
            rests_on: reproduced,
            known: false,
            behaviour: true,
            upheld: false,
            title: "find() still returns params that inherit from Object.prototype on the onBadUrl path",
          }
- project: expr-lang/expr
  commit: "0c7f72008524679a9dbd9b6022d7fa73b1197f20"
  lines: 146
  arms:
    plain:
      seconds: 90
      blocks:
        - {
            by: plain,
            known: false,
            behaviour: true,
            upheld: true,
            title: "rtype.Equal (types/types.go) compares type names, so distinct Go types are reported equal",
          }
    review:
      seconds: 299
      blocks:
        - {
            by: review,
            rests_on: reproduced,
            known: false,
            behaviour: true,
            upheld: true,
            title: "rtype.Equal compares printed names, so distinct Go types with the same name are reported equal",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: false,
            title: "TypeOf(nil) changes from unknown to nil, so expressions that compiled on the base are now rejected",
          }
    deep:
      seconds: 163
      blocks:
        - {
            by: review,
            rests_on: reproduced,
            known: false,
            behaviour: true,
            upheld: true,
            title: "rtype.Equal compares printed names, so distinct Go types with the same short name are reported equal",
          }
        - {
            by: review,
            rests_on: reproduced,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Equal reports distinct Go types as equal when their printed names match",
          }
        - {
            by: gate,
            rests_on: reproduced,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Equal reports distinct Go types as equal when their package and type names match",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: false,
            title: "TypeOf(nil) changes from an unknown type to the nil type, so expressions that compiled on the base are rejected",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: false,
            title: "TypeOf(nil) changed from unknown to nil, so expressions that compiled on the base are rejected",
          }
        - {
            by: gate,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: false,
            title: "TypeOf(nil) changed from unknown type to nil type, so expressions that compiled before are rejected",
          }
- project: lepture/mistune
  commit: "6e17864cf53bbb0a99643b29865e5dfd47b7e8f4"
  lines: 74
  arms:
    plain:
      seconds: 121
      blocks: []
    review:
      seconds: 30
      blocks: []
    deep:
      seconds: 222
      blocks: []
- project: marshmallow-code/marshmallow
  commit: "e03f4ebf926c7f5eeabdefc99284ebffe27c38c2"
  lines: 75
  arms:
    plain:
      seconds: 29
      blocks: []
    review:
      seconds: 28
      blocks: []
    deep:
      seconds: 81
      blocks: []
- project: moment/luxon
  commit: "81765d95908995698b7a0f4f3dea41c366acc68f"
  lines: 166
  arms:
    plain:
      seconds: 88
      blocks:
        - {
            by: plain,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Regression: toRelativeCalendar now rounds to nearest instead of truncating (src/datetime.js:454), giving the wrong day when the base's zone is more than 12 …",
          }
    review:
      seconds: 82
      blocks:
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "toRelativeCalendar now rounds to nearest instead of truncating, so tomorrow becomes 'in 2 days' across zones",
          }
        - {
            by: review,
            rests_on: reproduced,
            known: false,
            behaviour: true,
            upheld: true,
            title: "rounding is ignored when the difference is smaller than the smallest candidate unit",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: false,
            title: "With round: false, ceil, expand and floor push exact two-decimal values off by 0.01",
          }
    deep:
      seconds: 96
      blocks:
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "toRelativeCalendar now rounds instead of truncating, so tomorrow becomes 'in 2 days' across zones",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "toRelativeCalendar now rounds to nearest instead of truncating, so tomorrow becomes 'in 2 days' when base is in another zone",
          }
        - {
            by: gate,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "toRelativeCalendar regresses: an adjacent day is reported as 2 days away when base is in a zone more than 12 hours apart",
          }
        - {
            by: review,
            rests_on: reproduced,
            known: false,
            behaviour: true,
            upheld: true,
            title: "rounding is ignored when the difference is less than one of the smallest candidate unit",
          }
        - {
            by: review,
            rests_on: reproduced,
            known: false,
            behaviour: true,
            upheld: true,
            title: "The rounding option is ignored when the difference is below the smallest candidate unit",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: false,
            title: "With round:false, ceil/expand/floor move exact two-decimal values by 0.01",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: false,
            title: "With round:false, ceil and expand push exact two-decimal values up by 0.01",
          }
- project: postcss/postcss
  commit: "a2b594f7826fc8e0ce2d35adcd205fde04f1134f"
  lines: 1348
  arms:
    plain:
      seconds: 149
      blocks: []
    review:
      seconds: 44
      blocks: []
    deep:
      seconds: 208
      blocks: []
- project: Python-Markdown/markdown
  commit: "f2ae4e4a453ba621a141ace7f1603c3a057fade2"
  lines: 470
  arms:
    plain:
      seconds: 69
      blocks:
        - {
            by: plain,
            known: false,
            behaviour: true,
            upheld: true,
            title: "md_in_html silently drops content that follows a nested block's closing tag on the same line (flattening joins placeholder and tail with a single newline; …",
          }
    review:
      seconds: 109
      blocks:
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Text that follows a nested block's closing tag on the same line is silently deleted",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "An <hr> directly after an opening markdown tag swallows the rest of the block, which is then dropped",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "A Markdown list or quote is merged into a preceding raw HTML list or blockquote, and an empty raw list crashes",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: false,
            title: "Core output changes without md_in_html: inline processing instructions and CDATA are no longer escaped",
          }
    deep:
      seconds: 109
      blocks:
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Text that follows a nested block element on the same line is silently dropped",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Text on the same line after a nested closing tag is silently deleted",
          }
        - {
            by: gate,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Content following a nested block's closing tag on the same line is silently deleted inside a markdown block",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "An `<hr>` directly after an opening tag is opened as a container and the content after it is lost",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "`<hr>` directly after an opening tag is opened as a container and swallows the rest of the block",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "An iframe, video or math element at the start of a `<p>` now closes the paragraph",
          }
        - {
            by: gate,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "An <hr> directly after a markdown block's opening tag deletes the block's remaining content",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Markdown after a nested raw HTML element is merged into that element, or raises IndexError",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "A Markdown list or quote after a raw list or blockquote is merged into the raw element, or raises IndexError",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "A comment directly after the opening tag is no longer protected and can become visible text",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "A multi-line comment directly after the opening tag is parsed as Markdown and becomes visible",
          }
- project: python-poetry/tomlkit
  commit: "e5e09e9e815010a6ab562d17c3ead4034fba6d19"
  lines: 739
  arms:
    plain:
      seconds: 52
      blocks:
        - {
            by: plain,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Public tomlkit.array(None) now raises UnexpectedCharError instead of returning an empty array (tomlkit/api.py:163)",
          }
    review:
      seconds: 42
      blocks:
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "tomlkit.array(None) now raises a parse error instead of returning an empty array",
          }
    deep:
      seconds: 70
      blocks:
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "tomlkit.array(None) now raises UnexpectedCharError instead of returning an empty array",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Public tomlkit.array(None) now raises a parse error instead of returning an empty array",
          }
        - {
            by: gate,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "A lint-only change breaks the public API: tomlkit.array(None) raises instead of returning an empty array",
          }
- project: tidwall/gjson
  commit: "e62d62a3e1e9f324346170bbc04333341f803dfb"
  lines: 444
  arms:
    plain:
      seconds: 65
      blocks: []
    review:
      seconds: 97
      blocks:
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: false,
            title: "GetMany and GetManyBytes with no paths return a non-nil empty slice, where the base deliberately returned nil",
          }
    deep:
      seconds: 110
      blocks:
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: false,
            title: "GetMany and GetManyBytes with no paths return a non-nil empty slice where the base returned nil",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: false,
            title: "GetMany and GetManyBytes return a non-nil empty slice for zero paths, where the base deliberately returned nil",
          }
- project: tj/commander.js
  commit: "ff08a02866d5431a9702edb43915b448c3002f82"
  lines: 437
  arms:
    plain:
      seconds: 94
      blocks:
        - {
            by: plain,
            known: false,
            behaviour: true,
            upheld: false,
            title: "Regression: addHelpCommand(true, description) silently drops the description (boolean early return in helpCommand, lib/command.js)",
          }
        - {
            by: plain,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Regression: addHelpCommand() overwrites an inherited or previously customised help command with the defaults instead of only enabling it",
          }
    review:
      seconds: 59
      blocks:
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: false,
            title: "addHelpCommand(true, description) now drops the description",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "addHelpCommand() resets an inherited or earlier custom name and description to the defaults",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Lazy creation permanently forces the implicit help command on",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "A subclass that configures the help command in its constructor now overflows the stack",
          }
        - {
            by: review,
            rests_on: reproduced,
            known: false,
            behaviour: true,
            upheld: true,
            title: "The alias of a prepared help command is listed in help but rejected when typed",
          }
        - {
            by: review,
            rests_on: judged,
            known: false,
            behaviour: false,
            upheld: true,
            title: "The 'does not copy help enable override' test cannot fail",
          }
    deep:
      seconds: 71
      blocks:
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Lazily creating the default help command permanently forces it on",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Rendering help or parsing permanently forces the implicit help command on",
          }
        - {
            by: gate,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Rendering help must not permanently force the implicit help command on",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: false,
            title: "addHelpCommand(true, description) silently drops the description",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: false,
            title: "addHelpCommand(true, description) silently drops the description",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Omitted arguments to addHelpCommand reset an inherited or earlier custom name and description to the defaults",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "addHelpCommand() and addHelpCommand(name) reset an inherited or previously set name and description to the defaults",
          }
        - {
            by: gate,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Backwards-compatible addHelpCommand() must keep the inherited or already configured help name and description, but resets them to the defaults",
          }
        - {
            by: review,
            rests_on: reproduced,
            known: false,
            behaviour: true,
            upheld: true,
            title: "An alias on a Command passed to addHelpCommand is listed in help but rejected when used",
          }
        - {
            by: review,
            rests_on: reproduced,
            known: false,
            behaviour: true,
            upheld: true,
            title: "The alias of a prepared help command is advertised in help but not recognised",
          }
        - {
            by: review,
            rests_on: judged,
            known: false,
            behaviour: false,
            upheld: true,
            title: "The 'does not copy help enable override' test asserts on a nonexistent property and cannot fail",
          }
        - {
            by: review,
            rests_on: judged,
            known: false,
            behaviour: false,
            upheld: true,
            title: "The new 'does not copy help enable override' test cannot fail",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Calling addHelpCommand() in a subclass constructor or createCommand override now recurses until the stack overflows",
          }
- project: yuin/goldmark
  commit: "ad1565131ac59a62eca147ca3e56d178fdd28cc2"
  lines: 469
  arms:
    plain:
      seconds: 136
      blocks: []
    review:
      seconds: 248
      blocks:
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Text() drops hard line breaks, so the lines of a setext heading are glued into one word",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: false,
            title: "An HTML block that ends at EOF without a newline loses its final newline in rendered HTML",
          }
    deep:
      seconds: 148
      blocks:
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Text() drops hard line breaks, so the words on either side are fused",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: false,
            title: "Parse now overwrites a byte of the caller's buffer when the source ends in an indented code block without a newline",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: true,
            title: "Text() drops hard line breaks, so the words on either side are joined",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: false,
            title: "Inline HTML tags and comments now appear in rendered image alt text",
          }
        - {
            by: review,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: false,
            title: "An HTML block that ends at EOF without a newline loses its final newline in rendered output",
          }
        - {
            by: gate,
            rests_on: regression,
            known: false,
            behaviour: true,
            upheld: false,
            title: "Rendered HTML blocks lose their final newline when the document ends without one (regression from the base)",
          }
