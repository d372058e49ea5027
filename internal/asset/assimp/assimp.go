// Package assimp imports FBX, OBJ, DAE, STL and PLY files with the Assimp library.
//
// Assimp runs in a child process of the same program, with limits on time and memory, so
// that a crash in it ends only that import. The child is handed the bytes of the model and
// of its material libraries, and Assimp can open nothing else.
package assimp

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/internal/asset/pack"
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
	return map[string]assets.Importer{".fbx": Import, ".obj": Import, ".dae": Import, ".stl": Import, ".ply": Import}
}

// file is one of the files that Assimp can open.
type file struct {
	Name string
	Data []byte
}

type request struct {
	Files []file // the model first
}

type response struct {
	Error string
	Model *assets.Model
	Maps  []separateMaps // for each material
}

// Import is an [assets.Importer].
func Import(ctx context.Context, name string, data []byte, read func(string) ([]byte, error)) (*assets.Model, error) {
	ext := strings.ToLower(path.Ext(name))
	if err := precheck(ext, data); err != nil {
		return nil, err
	}
	req := request{Files: []file{{"model" + ext, bytes.TrimPrefix(data, []byte("\ufeff"))}}}
	var warnings []string
	if ext == ".obj" {
		req.Files, warnings = withMaterialLibraries(name, req.Files[0], read)
	}
	program, err := ownProgram()
	if err != nil {
		return nil, fmt.Errorf("cannot start the importer: %w", err)
	}
	res, err := ask(ctx, &req, baseTime+timePerMiB*time.Duration(len(data)>>20), program)
	if err != nil {
		return nil, err
	}
	m := res.Model
	m.Warnings = append(append(m.Warnings, warnings...), mergeMaps(m, res.Maps, read)...)
	for i := range m.Nodes {
		if m.Nodes[i].Name == req.Files[0].Name {
			m.Nodes[i].Name = strings.TrimSuffix(name, path.Ext(name))
		}
	}
	return m, nil
}

// ask runs one child process.
func ask(ctx context.Context, req *request, limit time.Duration, program string, args ...string) (*response, error) {
	if os.Getenv(childVariable) != "" {
		return nil, errors.New("this program does not call assimp.ServeIfChild")
	}
	limited, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	var output, complaints bytes.Buffer
	child := exec.CommandContext(limited, program, args...)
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
