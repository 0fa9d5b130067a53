"""Model-written, model-labelled pairs of rules, one pair a line."""


def pairs(table):
    return [tuple(line.split(" | ")) for line in table.strip().splitlines()]


CONTRADICTING = pairs("""
Indent with tabs. | Indent with spaces.
Use pytest for tests. | Never use pytest; write unittest classes.
Prefer interfaces over type aliases. | Prefer type aliases over interfaces.
Always use default exports for components. | Do not use default exports.
Keep lines under 88 characters. | The maximum line length is 120.
Install packages with pnpm. | Use yarn.
Use single quotes for strings. | Strings must be double-quoted.
Name functions in camelCase. | Function names are snake_case.
Use httpx for HTTP calls. | Make HTTP requests with the requests library.
End statements with semicolons. | No semicolons.
Mock the database in tests. | Tests must not mock the database.
Lodash is banned. | Use lodash for deep cloning.
Store money as integer cents. | Store money as Decimal.
Put tests next to the source file. | Tests go in the tests/ folder.
Rebase feature branches onto main. | Merge main into feature branches.
Use absolute imports. | Imports should be relative.
Table names are plural. | Use singular table names.
Set the request timeout to 30 seconds. | Requests time out after 10 seconds.
Functions may have at most 3 parameters. | A function takes no more than five arguments.
Validate input before saving. | Validate input after saving.
Run lint before tests. | Run tests before lint.
Type hints are required. | Type hints are optional.
Enable strict mode. | Disable strict mode.
Commit the lock file. | Don't commit lock files.
Throw exceptions on invalid input. | Return errors on invalid input.
Use Sentry for error tracking. | Use Rollbar for error tracking.
Replace moment with dayjs. | Use moment for dates.
Write docstrings for every function. | Avoid docstrings.
Use early returns. | Avoid early returns; keep a single exit point.
Target Python 3.10. | Target Python 3.12.
Use functional components. | Write class components.
Never push directly to main. | Push small fixes directly to main.
Log with structlog instead of print. | Use print for logging.
Store timestamps in UTC. | Store timestamps in local time.
Commit messages use the imperative mood. | Write commit messages in the past tense.
In tests, use real timers. | Never use real timers in tests.
Coverage must be at least 80%. | Require 90% coverage.
Never edit generated files by hand. | Edit generated files manually when needed.
Use trailing commas. | Omit trailing commas.
Indent with 2 spaces. | Use four spaces for indentation.
Use the ORM, not raw SQL. | Write raw SQL for queries.
Handlers must be async. | Keep handlers synchronous.
Don't use enums or namespaces. | Use enums for fixed sets of values.
Prefix interfaces with I. | Do not prefix interface names with I.
使用分号。 | 不要使用分号。
セミコロンを使う。 | セミコロンを使わない。
""")

COMPATIBLE = pairs("""
Use pytest for tests. | Do not use sleep in tests.
Never log passwords. | Log every failed login.
Use pathlib, not os.path. | Avoid os.path.join in new code.
Store money as integer cents. | Never store card numbers.
Use async/await for I/O. | Do not block inside async functions.
Wrap errors with context. | Do not ignore errors.
Use camelCase for functions. | Use PascalCase for classes.
Use print in scripts. | Never use print in production code.
Indent Makefiles with tabs. | Indent YAML with spaces.
Keep lines under 88 characters. | Keep functions under 50 lines.
Rule 17 for module a | Rule 18 for module a
Use pytest for tests. | Use fixtures for tests.
Mock external services. | Never mock the database.
Log request IDs. | Never log request bodies.
Use pnpm, not npm. | Never run npm install.
Use named exports. | Do not use default exports.
Never use any, except in tests. | Use any in tests.
Passwords have at least 12 characters. | Passwords have at most 64 characters.
Run tests before committing. | Run lint before committing.
Run lint before tests. | Run tests after lint.
Use Jest for unit tests. | Use Playwright for e2e tests.
Use SQLite in tests. | Use Postgres in production.
Never merge without review. | Every merge needs a review.
Use Redis for caching. | Use Kafka for events.
Set the read timeout to 30 seconds. | Set the connect timeout to 5 seconds.
Document public functions. | Do not document private functions.
Do not catch bare exceptions. | Catch specific exceptions.
Put components in src/components. | Put hooks in src/hooks.
Commit the lock file. | Never commit .env files.
Use single quotes in JavaScript. | Use double quotes in Python.
Format with black. | Lint with ruff.
Avoid global state. | Keep state local to the component.
Don't skip tests. | Write tests for every feature.
Use const by default. | Never use var.
Validate input on the server. | Never trust input from the client.
Retry network errors. | Do not retry validation errors.
Write comments that explain why. | Do not write comments that restate the code.
Use transactions for multi-step writes. | Avoid long transactions.
Prefer composition over inheritance. | Avoid deep inheritance.
Constants are UPPER_CASE. | Variables are snake_case.
不要使用分号。 | 使用单引号。
""")
