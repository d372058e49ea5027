// Package blender converts a .blend file to GLB with an installed Blender, which runs none of the file's scripts.
package blender

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/diorama-editor/diorama/internal/base/platform"
)

//go:embed export.py
var script []byte

const (
	// programVariable names the program, where it is not found by itself.
	programVariable = "DIORAMA_BLENDER"

	baseTime   = 2 * time.Minute
	timePerMiB = 2 * time.Second
	maxOutput  = 2 << 30
	maxFiles   = 4096
	// depth is how many folders deep the copy lies, so that what it names above itself is still in the temporary folder.
	depth = 16
)

// Find returns the path of Blender.
func Find() (string, error) {
	if name := os.Getenv(programVariable); name != "" {
		program, err := exec.LookPath(name)
		if err != nil {
			return "", fmt.Errorf(".blend files need Blender, and %s names %s, which cannot be run", programVariable, name)
		}
		return filepath.Abs(program)
	}
	places := []string{"blender", "/Applications/Blender.app/Contents/MacOS/Blender"}
	if programs := os.Getenv("ProgramFiles"); programs != "" {
		versions, _ := filepath.Glob(filepath.Join(programs, "Blender Foundation", "*", "blender.exe"))
		slices.Reverse(versions)
		places = append(places, versions...)
	}
	for _, place := range places {
		if program, err := exec.LookPath(place); err == nil {
			return program, nil
		}
	}
	return "", fmt.Errorf(".blend files need Blender, which is missing: install it, or name it in %s", programVariable)
}

// Convert returns a .blend file as GLB. The read function returns an image or a library that it names.
func Convert(ctx context.Context, data []byte, read func(name string) ([]byte, error)) (glb []byte, warnings []string, err error) {
	const plain, gzip, zstandard = "BLENDER", "\x1f\x8b", "\x28\xb5\x2f\xfd"
	if !slices.ContainsFunc([]string{plain, gzip, zstandard}, func(magic string) bool { return bytes.HasPrefix(data, []byte(magic)) }) {
		return nil, nil, errors.New("it is not a Blender file")
	}
	program, err := Find()
	if err != nil {
		return nil, nil, err
	}
	dir, err := os.MkdirTemp("", "diorama-blend")
	if err != nil {
		return nil, nil, err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	c := conversion{dir: dir, read: read}
	limit := baseTime + timePerMiB*time.Duration(len(data)>>20)
	limited, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	glb, err = c.run(limited, program, data)
	switch {
	case ctx.Err() != nil:
		return nil, nil, ctx.Err()
	case limited.Err() != nil:
		return nil, nil, fmt.Errorf("its conversion by Blender passed the time limit of %s", limit)
	}
	return glb, c.warnings, err
}

type conversion struct {
	dir      string
	read     func(name string) ([]byte, error)
	files    int
	warnings []string
	cause    string // of a failure, as well as Blender's output tells
}

func (c *conversion) run(ctx context.Context, program string, data []byte) ([]byte, error) {
	model := filepath.Join(c.dir, strings.Repeat("d/", depth), "model.blend")
	scriptFile, output := filepath.Join(c.dir, "export.py"), filepath.Join(c.dir, "model.glb")
	if err := cmp.Or(os.MkdirAll(filepath.Dir(model), 0o700), os.WriteFile(model, data, 0o600), os.WriteFile(scriptFile, script, 0o600)); err != nil {
		return nil, err
	}
	// The user's preferences could allow scripts, and their add-ons could change the result.
	child := platform.Command(ctx, program, "--background", "--factory-startup", "--disable-autoexec", "-noaudio", model, "--python", scriptFile, "--", output)
	child.Dir, child.Env, child.WaitDelay = c.dir, append(os.Environ(), "TMPDIR="+c.dir, "TEMP="+c.dir), time.Second
	said, says := io.Pipe()
	child.Stdout, child.Stderr = says, says
	answers, err := child.StdinPipe()
	if err == nil {
		err = child.Start()
	}
	if err != nil {
		return nil, fmt.Errorf("cannot start Blender: %w", err)
	}
	exit := make(chan error, 1)
	go func() {
		exit <- child.Wait()
		_ = says.Close()
	}()
	c.serve(said, answers)
	err = <-exit
	switch info, missing := os.Stat(output); {
	case missing != nil && c.cause == "" && err != nil:
		return nil, fmt.Errorf("its conversion by Blender crashed (%w); the file may be corrupt", err)
	case missing != nil:
		return nil, fmt.Errorf("its conversion by Blender failed: %.300s", cmp.Or(c.cause, "it gave no answer"))
	case info.Size() > maxOutput:
		return nil, fmt.Errorf("as GLB it passes the limit of %d GiB", maxOutput>>30)
	}
	return os.ReadFile(output)
}

// serve answers the script until Blender ends.
func (c *conversion) serve(said io.Reader, answers io.Writer) {
	lines := bufio.NewReader(said)
	for {
		line, err := lines.ReadSlice('\n')
		if err != nil && !errors.Is(err, bufio.ErrBufferFull) {
			return
		}
		var message struct {
			Need           *string
			Warning, Error string
		}
		if text, own := bytes.CutPrefix(line, []byte("DIORAMA ")); !own {
			if cause, found := bytes.CutPrefix(line, []byte("Error: ")); found && c.cause == "" {
				c.cause = c.tidy(string(cause))
			}
		} else if json.Unmarshal(text, &message) != nil {
			_ = json.NewEncoder(answers).Encode("") // a path too long to be one
		} else if message.Need != nil {
			_ = json.NewEncoder(answers).Encode(c.fetch(*message.Need)) // a Blender that has died is reported by its exit
		} else if message.Warning != "" {
			c.warnings = append(c.warnings, message.Warning)
		} else {
			c.cause = c.tidy(message.Error)
		}
	}
}

func (c *conversion) tidy(cause string) string {
	return strings.TrimSpace(strings.ReplaceAll(cause, filepath.Join(c.dir, strings.Repeat("d/", depth), "model.blend"), "the file"))
}

// fetch returns the path of a copy of a file, or "" with a warning.
func (c *conversion) fetch(name string) string {
	if c.files++; c.files > maxFiles {
		if c.files == maxFiles+1 {
			c.warnings = append(c.warnings, fmt.Sprintf("it names more than the limit of %d files; the rest are left out", maxFiles))
		}
		return ""
	}
	data, err := c.read(name)
	file := filepath.Join(c.dir, fmt.Sprint("file", c.files, path.Ext(path.Base(strings.ReplaceAll(name, `\`, "/")))))
	if err == nil {
		err = os.WriteFile(file, data, 0o600)
	}
	if err != nil {
		c.warnings = append(c.warnings, err.Error())
		return ""
	}
	return file
}
