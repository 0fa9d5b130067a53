"""General knowledge that joins a rule's subject to code that never names it: `catch` calls for rules on errors."""

from __future__ import annotations

# Topic: (words of a rule about it, words in code or a task that call for it, symbols that do).
TOPICS = {
    "errors": (
        "error exception failure fail panic throw catch unwrap recover graceful",
        "error err exception except catch try throw raise rescue panic unwrap errorf fail failure finally errno fatal",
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
        "null nil none undefined nullable nullish optional nullptr nullability",
        "null nil none undefined nullptr optional nullable isset empty unwrap some",
        "?. ?? &. !. .get(",
    ),
    "concurrency": (
        "concurrency concurrent thread lock mutex race atomic synchronization synchronize deadlock goroutine "
        "async asynchronous await promise parallel",
        "thread lock unlock mutex atomic synchronized volatile sync async await promise spawn chan goroutine "
        "concurrent semaphore future executor wait interlocked arc",
        "",
    ),
    "comments": (
        "comment document documentation docstring javadoc jsdoc doc explain",
        "todo fixme param note",
        '/// /** """ //! //_ #_ _*_',
    ),
    "naming": (
        "name naming identifier descriptive rename terminology",
        "const let var def func fn function class struct enum interface type val private public static",
        "_=_ :=",
    ),
    "style": (
        "style readability readable formatting format indentation whitespace simplify nesting lint clarity "
        "duplication duplicate extract refactor organization organize reuse",
        "if else elif switch return",
        "",
    ),
    "configuration": (
        "configuration config configurable setting environment env flag toggle default",
        "config configuration conf cfg setting env environ getenv environment option flag feature enable default",
        "",
    ),
    "security": (
        "security secure secret credential password authentication authorization permission sanitize injection "
        "vulnerability sensitive privilege xss",
        "secret credential password token auth authentication authorization permission sanitize escape encrypt "
        "crypto tls ssl cert certificate role csrf innerhtml eval oauth jwt",
        "",
    ),
    "performance": (
        "performance optimize optimization allocation efficient expensive overhead algorithm complexity hot memory",
        "loop while foreach range map filter sort clone copy alloc malloc append push reserve capacity collect "
        "buffer benchmark slow",
        "for_(",
    ),
    "databases": (
        "database sql migration schema transaction orm",
        "database db sql select insert join where table column migration transaction cursor queryset postgres "
        "mysql sqlite",
        "",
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
}
