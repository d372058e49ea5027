# scripts/needs installs the system packages that a target lacks, and
# scripts/go is the go command with the C compiler settings that suit this project.
GO := scripts/go
PREFIX ?= /usr/local
VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo unknown)
MODULE := github.com/diorama-editor/diorama
STAMP = -X $(MODULE)/editor/app.version=$(VERSION)

.PHONY: build windows run test test-windows check lint cross api bench peers generate install uninstall package clean

## build: leave the program in bin/diorama
build:
	@scripts/needs build
	$(GO) build -ldflags '$(STAMP)' -o bin/diorama ./cmd/diorama

## windows: leave the program for Windows in bin/diorama.exe
windows:
	@scripts/needs windows
	scripts/windows '$(STAMP)'

## run: open the editor on the sample, or on ARGS
run:
	@scripts/needs build run
	@$(MAKE) --no-print-directory build
	@scripts/run $(ARGS)

## test: run every test, and the concurrent code again under the race detector
test:
	@scripts/needs build run test
	$(GO) test -timeout 30m ./...
	$(GO) test -race -short ./ecs ./engine ./engine/anim ./engine/sim ./assets ./undo \
		./internal/asset/catalog ./internal/asset/watch ./internal/scene/scenefile \
		./editor/internal/core ./editor/internal/journal ./editor/internal/thumbnail

## test-windows: use that program under Wine, and run the tests of what differs on Windows there
test-windows: windows
	@scripts/needs build run test wine
	$(GO) test -tags wine -count 1 -run UnderWine ./editor/internal/windowtest
	scripts/go-windows test -p 1 -exec '$(CURDIR)/scripts/wine' -run 'Windows' ./internal/base/atomicfile ./internal/asset/vfs ./internal/asset/watch

## check: formatting, types, lint, other systems' builds and the released API
check: lint cross api

lint:
	@scripts/needs build
	@unformatted=$$(gofmt -l .); [ -z "$$unformatted" ] || { echo "gofmt would change:" $$unformatted; exit 1; }
	$(GO) build ./...
	$(GO) vet -tags wine ./...
	$(GO) tool -modfile=tools/go.mod golangci-lint run

cross:
	@scripts/needs build
	scripts/cross

api:
	@scripts/needs build
	scripts/api

## peers: time Diorama, Blender and Godot on a scene of N cubes
N ?= 100000
peers: build
	@scripts/needs run peers
	scripts/peers/run $(N) bin/diorama

## bench: run the Go benchmarks that match BENCH
BENCH ?= .
bench:
	@scripts/needs build run
	$(GO) test -p 1 -run '^$$' -bench '$(BENCH)' -benchmem -timeout 1h ./...

## generate: rebuild the SPIR-V, the samples and the generated reference pages
generate:
	@scripts/needs build test
	$(GO) generate ./...

## install: copy the program, its desktop entry and its icon under PREFIX
install: build
	@scripts/needs run
	scripts/stage '$(DESTDIR)$(PREFIX)'

uninstall:
	cd '$(DESTDIR)$(PREFIX)' && rm -rf bin/diorama share/applications/diorama.desktop \
		share/icons/hicolor/scalable/apps/diorama.svg share/doc/diorama

## package: leave a tarball, a .deb and a Windows zip in dist/
package: build windows
	@scripts/needs package
	scripts/package '$(VERSION)'

clean:
	rm -rf bin dist sample.png
