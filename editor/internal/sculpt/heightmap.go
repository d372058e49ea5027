package sculpt

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/internal/base/atomicfile"
	"github.com/diorama-editor/diorama/internal/scene/terrain"
)

// maxHeightmapFile bounds what is read, in bytes.
const maxHeightmapFile = 512 << 20

// heightRange reads the heights of black and white after a file's name, if they are given.
func heightRange(args core.Args, black, white float64) (float64, float64, error) {
	if len(args.Words) == 1 {
		return black, white, nil
	}
	black, blackErr := args.Float(1)
	white, whiteErr := args.Float(2)
	err := errors.Join(args.Count(3, 3), checkHeight(black), checkHeight(white))
	if blackErr != nil || whiteErr != nil {
		err = args.Usage()
	} else if black == white {
		err = errors.New("black and white cannot be the same height")
	}
	return black, white, err
}

// readHeightmap looks in the project first, and then from the working folder.
func readHeightmap(d *core.Document, name string) ([]byte, error) {
	if inProject, err := d.DiskPath(filepath.ToSlash(name)); err == nil {
		if _, err := os.Stat(inProject); err == nil {
			name = inProject
		}
	}
	if info, err := os.Stat(name); err == nil && (info.Size() > maxHeightmapFile || !info.Mode().IsRegular()) {
		return nil, fmt.Errorf("%s: it is not a file of at most %d MiB", name, maxHeightmapFile>>20)
	}
	return os.ReadFile(name)
}

func runImport(d *core.Document, args core.Args) (any, error) {
	e, err := activeTerrain(d)
	if err != nil {
		return nil, err
	}
	w := d.World()
	black, white, err := heightRange(args, 0, terrain.Of(w, e).Size/4)
	if err != nil {
		return nil, err
	}
	data, err := readHeightmap(d, args.Words[0])
	if err != nil {
		return nil, err
	}
	heights, err := terrain.ReadHeightmap(args.Words[0], data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", args.Words[0], err)
	}
	return nil, d.Edit("Import Heightmap", func(tx *core.Tx) error {
		// A height for each pixel, unless that would stretch what has been painted.
		if f, spacing := terrain.FieldOf(w, e), field(w, "spacing"); !f.IsPainted() {
			cells := min(max(heights.Rect.Dx(), heights.Rect.Dy()), terrain.MaxHeights) - 1
			if err := tx.Set(e, spacing, engine.FloatValue(mgl64.Clamp(terrain.Of(w, e).Size/float64(cells), spacing.Min, spacing.Max))); err != nil {
				return err
			}
			tx.Refresh()
		}
		return write(tx, e, terrain.FieldOf(w, e).Import(heights, black, white))
	})
}

func runExport(d *core.Document, args core.Args) (any, error) {
	e, err := activeTerrain(d)
	if err != nil {
		return nil, err
	}
	f := terrain.FieldOf(d.World(), e)
	black, white := f.Range()
	if black == white {
		white++
	}
	if black, white, err = heightRange(args, black, white); err != nil {
		return nil, err
	}
	name := args.Words[0]
	if !terrain.IsRaw(name) && !strings.EqualFold(filepath.Ext(name), ".png") {
		return nil, fmt.Errorf("%s: the output's name must end in .png, .raw or .r16", name)
	}
	if err := f.Unreadable(); err != nil {
		return nil, err
	}
	err = atomicfile.Write(name, func(out io.Writer) error { return f.WriteHeightmap(out, terrain.IsRaw(name), black, white) })
	return map[string]float64{"black": black, "white": white}, err
}
