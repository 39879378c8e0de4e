#!/bin/sh
# Install what the tests drive, where it is missing: Chromium, nginx, PostgreSQL, htmx and axe-core.
set -eu
cd "$(dirname "$0")/.."
PATH="$PATH:/usr/sbin"

has() { command -v "$1" >/dev/null; }

missing=""
has nginx || missing="$missing nginx"
has npm || missing="$missing npm"
has openssl || missing="$missing openssl"
has initdb || ls /usr/lib/postgresql/*/bin/initdb >/dev/null 2>&1 || missing="$missing postgresql"
# Ubuntu's Chromium is a snap, which cannot be driven; Playwright's own serves there.
if ! has chromium && grep -qs '^ID=debian' /etc/os-release; then missing="$missing chromium"; fi

if [ -n "$missing" ]; then
    echo "Installing:$missing"
    if has apt-get; then
        as_root=$([ "$(id -u)" = 0 ] || echo sudo)
        $as_root apt-get update -qq
        # shellcheck disable=SC2086
        $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq --yes $missing
    elif has brew; then
        # shellcheck disable=SC2086
        brew install $missing
    else
        echo "Install these with your package manager, then run the tests again:$missing" >&2
        exit 1
    fi
fi

has chromium || .venv/bin/playwright install --with-deps chromium

packages="htmx.org@2.0.11 axe-core@4.14.1"
if [ "$(cat .cache/packages 2>/dev/null)" != "$packages" ]; then
    mkdir -p .cache
    # shellcheck disable=SC2086
    npm install --prefix .cache --silent --no-save --no-package-lock --ignore-scripts $packages
    echo "$packages" >.cache/packages
fi
