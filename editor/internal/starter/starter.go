// Package starter writes the Go program that `diorama new --go` adds to a project.
package starter

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"runtime/debug"
	"strings"

	"github.com/diorama-editor/diorama/internal/base/atomicfile"
	"github.com/diorama-editor/diorama/internal/scene/project"
)

//go:embed program/*.go
var program embed.FS

const module = "github.com/diorama-editor/diorama"

const declaration = `
components:
  spin:
    doc: Turns the entity in play. Spin in game.go reads it.
    fields:
      speed: {type: float, default: 45, unit: deg/s}
`

// Files returns the program for a project's folder, and an error if it would replace anything.
// The program builds against the checkout of Diorama in source or, where that is "", against a published version.
func Files(dir, source string) (map[string][]byte, error) {
	files, err := moduleFiles(dir, source)
	if err != nil {
		return nil, err
	}
	entries, _ := program.ReadDir("program") // embedded files can be read
	for _, entry := range entries {
		files[entry.Name()], _ = fs.ReadFile(program, "program/"+entry.Name())
	}
	for name := range files {
		if _, err := os.Lstat(filepath.Join(dir, name)); err == nil {
			return nil, fmt.Errorf("%s already exists, so the folder has a Go program", filepath.Join(dir, name))
		}
	}
	return files, nil
}

// Demonstrate declares the program's component in a project that has just been made, and gives it to the last entity.
func Demonstrate(dir string) (failures error) {
	for name, more := range map[string]string{project.FileName: declaration, project.MainScene: "      spin: {}\n"} {
		text, err := os.ReadFile(filepath.Join(dir, name))
		if err == nil {
			err = atomicfile.WriteFile(filepath.Join(dir, name), text, []byte(more))
		}
		failures = errors.Join(failures, err)
	}
	return failures
}

var notInAName = regexp.MustCompile(`[^a-z0-9]+`)

func moduleFiles(dir, source string) (map[string][]byte, error) {
	absolute, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	// The prefix keeps a game called "time" apart from the standard library.
	name := strings.TrimSuffix("example.com/"+strings.Trim(notInAName.ReplaceAllString(strings.ToLower(filepath.Base(absolute)), "-"), "-"), "/")
	if source == "" {
		text := fmt.Appendf(nil, "module %s\n\ngo %s\n", name, strings.TrimPrefix(strings.Fields(runtime.Version())[0], "go"))
		if version := publishedVersion(); version != "" {
			text = fmt.Appendf(text, "\nrequire %s %s\n", module, version)
		}
		return map[string][]byte{"go.mod": text}, nil
	}
	// The checkout's requirements and sums let the program build at once.
	requirements, ok := requirementsOf(source)
	sums, err := os.ReadFile(filepath.Join(source, "go.sum"))
	if !ok || err != nil {
		return nil, fmt.Errorf("%s is not a checkout of %s", source, module)
	}
	if source, err = filepath.Abs(source); err != nil {
		return nil, err
	}
	text := fmt.Appendf(nil, "module %s\n%s\nrequire %s v0.0.0\n\nreplace %[3]s => %q\n", name, requirements, module, source)
	return map[string][]byte{"go.mod": text, "go.sum": sums}, nil
}

// requirementsOf returns all but the first line of a checkout's go.mod.
func requirementsOf(dir string) (string, bool) {
	text, err := os.ReadFile(filepath.Join(dir, "go.mod"))
	first, rest, _ := strings.Cut(string(text), "\n")
	return rest, err == nil && strings.TrimSpace(first) == "module "+module
}

// FindSource returns the checkout that holds one of the paths, or "".
func FindSource(paths ...string) string {
	for _, path := range paths {
		for dir, err := filepath.Abs(path); err == nil && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
			if _, ok := requirementsOf(dir); ok {
				return dir
			}
		}
	}
	return ""
}

// publishedVersion is that of the module which this program was installed from, or "" for one built from a checkout.
func publishedVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, m := range append(info.Deps, &info.Main) {
			if m.Path == module && m.Sum != "" {
				return m.Version
			}
		}
	}
	return ""
}
