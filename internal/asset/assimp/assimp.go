// Package assimp imports DAE files with the Assimp library, which it opens at run time.
//
// Assimp runs in a child process of the same program, with limits on time and memory, so
// that a crash in it ends only that import. The child is handed the bytes of the model,
// and Assimp can open nothing else.
package assimp

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/internal/asset/pack"
	"github.com/diorama-editor/diorama/internal/base/platform"
)

const (
	childVariable = "DIORAMA_IMPORTER_CHILD"
	baseTime      = 20 * time.Second
	timePerMiB    = 2 * time.Second
	// A child may use baseMemory plus memoryPerByte times the size of the file, up to maxMemory.
	baseMemory    = 1 << 30
	memoryPerByte = 200
	maxMemory     = 16 << 30
)

// Importers returns the importers for [assets.Options]. A program that uses them must call [ServeIfChild].
func Importers() map[string]assets.Importer {
	return map[string]assets.Importer{".dae": Import}
}

// request holds a file. Without one it only asks whether the library can be opened.
type request struct{ Data []byte }

type response struct {
	Error string
	Model *assets.Model
	Maps  []separateMaps // for each material
}

// Import is an [assets.Importer].
func Import(ctx context.Context, _ string, data []byte, read func(string) ([]byte, error)) (*assets.Model, error) {
	res, err := askChild(ctx, bytes.TrimPrefix(data, []byte("\ufeff")))
	if err != nil {
		return nil, err
	}
	m := res.Model
	if m == nil {
		return nil, errors.New("the file is empty")
	}
	m.Warnings = append(m.Warnings, packMaps(m, res.Maps, read)...)
	return m, nil
}

// Check reports why DAE files cannot be read, if they cannot.
func Check(ctx context.Context) error {
	_, err := askChild(ctx, nil)
	return err
}

func askChild(ctx context.Context, data []byte) (*response, error) {
	program, err := ownProgram()
	if err != nil {
		return nil, fmt.Errorf("cannot start the importer: %w", err)
	}
	return ask(ctx, &request{data}, baseTime+timePerMiB*time.Duration(len(data)>>20), program)
}

// ask runs one child process.
func ask(ctx context.Context, req *request, limit time.Duration, program string, args ...string) (*response, error) {
	if os.Getenv(childVariable) != "" {
		return nil, errors.New("this program does not call assimp.ServeIfChild")
	}
	limited, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	var output, complaints bytes.Buffer
	child := platform.Command(limited, program, args...)
	// The stack of every thread counts towards the memory limit.
	child.Env = append(os.Environ(), childVariable+"=1", "GOTRACEBACK=none", "GOMAXPROCS=2")
	child.Stdout, child.Stderr, child.WaitDelay = &output, &complaints, time.Second
	// The pipe stays open while the child runs: its end tells the child that the parent has died.
	input, err := child.StdinPipe()
	if err == nil {
		err = child.Start()
	}
	if err != nil {
		return nil, fmt.Errorf("cannot start the importer: %w", err)
	}
	go func() { _ = writeMessage(input, pack.Marshal(req)) }() // a child that stops reading is reported below
	err = child.Wait()
	res, damaged := pack.Unmarshal[response](output.Bytes())
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case limited.Err() != nil:
		return nil, fmt.Errorf("the importer did not finish within its time limit of %s; the file may be corrupt", limit)
	case err != nil || damaged != nil:
		return nil, crashed(err, complaints.String())
	case res.Error != "":
		return nil, errors.New(res.Error)
	}
	return res, nil
}

func crashed(exit error, complaints string) error {
	if slices.ContainsFunc([]string{"out of memory", "bad_alloc", "cannot allocate"}, func(s string) bool { return strings.Contains(complaints, s) }) {
		return errMemory
	}
	cause, _, _ := strings.Cut(strings.TrimSpace(complaints), "\n")
	if cause == "" && exit != nil {
		cause = exit.Error()
	} else if cause == "" {
		cause = "it gave no answer"
	}
	return fmt.Errorf("the importer crashed (%.200s); the file may be corrupt", cause)
}

var errMemory = errors.New("the importer reached its memory limit; the file is corrupt or its counts are absurd")
