// Package glsl compiles the renderer's shaders with glslc: once, for the SPIR-V
// that is committed, or whenever one is saved.
package glsl

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/diorama-editor/diorama/internal/base/platform"
	"github.com/diorama-editor/diorama/shaders"
)

var includeLine = regexp.MustCompile(`(?m)^\s*#\s*include\s+"([^"]+)"`)

// digestAll returns a digest for each shader in a folder, which covers all that
// it includes.
func digestAll(sources fs.FS) (map[string]string, error) {
	entries, err := fs.ReadDir(sources, ".")
	digests := map[string]string{}
	for _, entry := range entries {
		if ext := path.Ext(entry.Name()); ext == ".vert" || ext == ".frag" || ext == ".comp" {
			digests[entry.Name()] = digest(sources, entry.Name())
		}
	}
	return digests, err
}

func digest(sources fs.FS, name string) string {
	sum := sha256.New()
	files := []string{name}
	for i := 0; i < len(files); i++ {
		// A missing file counts as empty, and the compiler reports it.
		text, _ := fs.ReadFile(sources, files[i])
		sum.Write(bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")))
		for _, match := range includeLine.FindAllSubmatch(text, -1) {
			if include := path.Join(path.Dir(files[i]), string(match[1])); !slices.Contains(files, include) {
				files = append(files, include)
			}
		}
	}
	return fmt.Sprintf("%x", sum.Sum(nil)[:16])
}

// compile runs glslc on one shader in a folder.
func compile(dir, name string) ([]byte, error) {
	var problems bytes.Buffer
	command := platform.Command(context.Background(), "glslc", "--target-env=vulkan1.2", "-O", "-o", "-", "./"+name)
	command.Dir, command.Stderr = dir, &problems
	code, err := command.Output()
	switch {
	case errors.Is(err, exec.ErrNotFound):
		return nil, errors.New("compiling shaders needs glslc; " + platform.InstallFromVulkanSDK("glslc"))
	case err != nil:
		return nil, fmt.Errorf("shader %s does not compile: %s", name, strings.TrimSpace(problems.String()))
	}
	return code, nil
}

// Generate compiles dir/glsl into dir/spv, where the sources have changed.
func Generate(dir string) error {
	sources := filepath.Join(dir, "glsl")
	digests, err := digestAll(os.DirFS(sources))
	if err != nil {
		return err
	}
	old := shaders.Digests()
	var sums bytes.Buffer
	for _, name := range slices.Sorted(maps.Keys(digests)) {
		fmt.Fprintln(&sums, name, digests[name])
		if old[name] == digests[name] {
			continue
		}
		code, err := compile(sources, name)
		if err == nil {
			err = os.WriteFile(filepath.Join(dir, "spv", name+".spv"), code, 0o644)
		}
		if err != nil {
			return err
		}
	}
	for name := range old {
		if digests[name] == "" {
			if err := os.Remove(filepath.Join(dir, "spv", name+".spv")); err != nil {
				return err
			}
		}
	}
	return os.WriteFile(filepath.Join(dir, "spv", "sources.sum"), sums.Bytes(), 0o644)
}
