"""General knowledge that joins a rule's subject to code that never names it: `catch` calls for rules on errors."""

from __future__ import annotations

_ANY_CODE = "~=~ := ~{ ): ); () => ->"

# Topic: (words of a rule about it, words in code or a task that call for it, symbols that do, with ~ for a space).
TOPICS = {
    "errors": (
        "error exception failure fail panic throw catch unwrap recover graceful fallback",
        "error err exception except catch try throw raise rescue panic unwrap errorf fail failure finally errno "
        "fatal ok expect abort reject",
        "",
    ),
    "logging": (
        "log logger logging verbosity",
        "log logger console println printf print eprintln warn warning debug info tracing slog stderr",
        "",
    ),
    "tests": (
        "test testing assertion assert mock coverage fixture flaky",
        "test spec assert expect mock fixture describe pytest unittest jest stub spy testcase",
        "",
    ),
    "null values": (
        "null nil none undefined nullable nullish optional nullptr nullability dereference missing absent",
        "null nil none undefined nullptr nullopt optional nullable isset empty unwrap",
        "?. ?? &. !. .get( ~||~ (! \"] ']",
    ),
    "concurrency": (
        "concurrency concurrent thread lock mutex race atomic synchronization synchronize deadlock goroutine async "
        "asynchronous await promise parallel ordering contention cancellation wait blocking",
        "thread lock unlock mutex atomic synchronized volatile sync async await promise spawn chan goroutine "
        "concurrent semaphore future executor wait interlocked arc rwlock guard ordering sleep cancel channel wake "
        "pthread task",
        "",
    ),
    "comments": (
        "comment document documentation docstring javadoc jsdoc doc explain",
        "todo fixme param note",
        '/// /** """ //! //~ #~ ~*~ /*~',
    ),
    "naming": ("name naming identifier descriptive rename terminology", "rename", _ANY_CODE),
    "style": (
        "style readability readable formatting format indentation whitespace simplify nesting lint clarity "
        "duplication duplicate extract refactor organization organize reuse idiomatic idiom brace concise helper "
        "repeated dry modern",
        "refactor",
        _ANY_CODE,
    ),
    "configuration": (
        "configuration config configurable setting environment env flag toggle default",
        "config configuration conf cfg setting env environ getenv environment option flag feature enable default",
        "",
    ),
    "security": (
        "security secure secret credential password authentication authorization permission sanitize injection "
        "vulnerability sensitive privilege xss sanitization unsafe untrusted attack",
        "secret credential password token auth authentication authorization permission sanitize escape encrypt "
        "crypto tls ssl cert certificate role csrf innerhtml eval oauth jwt unsafe html exec shell",
        "",
    ),
    "performance": (
        "performance optimize optimization efficient efficiency efficiently expensive overhead hot fast benchmark "
        "algorithm algorithmic complexity allocation",
        "loop foreach map filter sort clone copy alloc collect benchmark slow fast perf performance optimize",
        "for~( while~(",
    ),
    "databases": (
        "database sql migration schema transaction orm",
        "database db sql column migration transaction cursor queryset postgres mysql sqlite",
        "select~* insert~into delete~from left~join create~table alter~table",
    ),
    "interfaces": (
        "api interface endpoint compatibility backward public breaking deprecation",
        "api public pub export interface endpoint route request response deprecated override trait",
        "",
    ),
    "networking": (
        "network http connection socket timeout retry protocol url",
        "http socket tcp connection connect port host url timeout retry header grpc fetch dns proxy address",
        "",
    ),
    "dependencies": (
        "dependency version package pin upgrade",
        "dependency devdependency version requirement package install npm pip cargo gemfile",
        "",
    ),
    "imports": ("import include", "import include require", ""),
    "pipelines": (
        "ci cd workflow pipeline build docker container deployment release",
        "workflow job step github docker dockerfile makefile ci checkout pipeline image",
        "",
    ),
    "metrics": (
        "metric observability telemetry monitoring tracing instrumentation",
        "metric counter gauge histogram span telemetry trace observe otel",
        "",
    ),
    "caching": ("cache memoize memoization invalidation", "cache memo memoize ttl lru evict invalidate", ""),
    "cleanup": (
        "cleanup leak dispose close lifecycle",
        "close dispose free defer finally release drop destroy cleanup open unsubscribe shutdown",
        "",
    ),
    "types": ("type typing generic cast annotation", "any cast type interface extends unknown typeof generic", ""),
    "constants": ("constant magic hardcoded hardcode literal", "const final define constexpr readonly", ""),
    "components": (
        "react component hook render ui accessibility css",
        "react usestate useeffect usememo usecallback prop classname div component render aria",
        "/>",
    ),
    "translation": (
        "i18n translation translate translatable localization internationalization locale",
        "i18n intl locale translate translation gettext trans",
        "",
    ),
    "algorithms": (
        "algorithm algorithmic complexity iteration iterate loop lookup traversal quadratic sort recursion",
        "foreach loop range iter iterator sort sorted find contains index len length size reduce min max hash",
        "~~for~ \tfor~ \nfor~ ~~while~ ++ += [i]",
    ),
    "memory": (
        "memory allocation allocate preallocate copy clone capacity heap buffer",
        "alloc malloc calloc realloc memcpy sizeof clone copy vec vector buffer buf byte reserve capacity append "
        "push box",
        "to_string make( new~",
    ),
    "secrets": (
        "sensitive secret credential password leak exposure expose redact pii",
        "secret credential password token key log logger print env",
        "",
    ),
    "validation": (
        "validate validation input bound invalid malformed",
        "validate valid invalid parse input check limit overflow",
        "",
    ),
}
