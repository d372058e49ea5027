package terrain

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/internal/asset/catalog"
)

// tileFiles is what a field knows of the files that it was read from.
type tileFiles struct {
	library *assets.Library
	header  assets.Ref
	version uint64 // of the header
	folder  string // empty when there is none
	mark    uint64 // in the catalog's changes
	stamps  map[Key]catalog.Stamp
	err     error         // of the header
	faults  map[Key]error // of tiles, which keep their last good samples
	held    map[Key][]Conflict
}

func (t tileFiles) clone() tileFiles {
	t.stamps, t.faults, t.held = maps.Clone(t.stamps), maps.Clone(t.faults), maps.Clone(t.held)
	return t
}

// Folder returns the folder of the tiles, or "" when there is none.
func (f *Field) Folder() string { return f.files.folder }

// Unreadable says why some of the tiles cannot be read.
func (f *Field) Unreadable() error {
	if len(f.files.faults) > 0 {
		return f.files.faults[slices.MinFunc(slices.Collect(maps.Keys(f.files.faults)), CompareKeys)]
	}
	return f.files.err
}

// Conflicts returns, for reading, the conflicts that merges have left in the tiles' files.
func (f *Field) Conflicts() map[Key][]Conflict { return f.files.held }

// CompareKeys orders tiles by sheet and then by place.
func CompareKeys(a, b Key) int {
	return cmp.Or(cmp.Compare(a.Sheet, b.Sheet), cmp.Compare(a.Z, b.Z), cmp.Compare(a.X, b.X))
}

func (f *Field) fileProblem() error {
	if err := f.Unreadable(); err != nil || len(f.files.held) == 0 {
		return err
	}
	first := slices.MinFunc(slices.Collect(maps.Keys(f.files.held)), CompareKeys)
	return fmt.Errorf("%s: a merge has left a conflict; open the scene in Diorama to choose", path.Join(f.files.folder, first.Name()))
}

// change is the samples of a sheet that differ from before.
type change struct {
	sheet Sheet
	span
}

// follow reads the tiles that have changed.
func (f *Field) follow(library *assets.Library, header assets.Ref) (changes []change) {
	if library == nil {
		return nil
	}
	t, files := &f.files, catalog.Of(library.FS())
	paths, all, mark := files.Changes(t.mark)
	t.mark = mark
	var version uint64
	if !header.IsZero() {
		version = library.FileVersion(header)
	}
	if header != t.header || version != t.version {
		t.header, t.version, t.stamps, all = header, version, map[Key]catalog.Stamp{}, true
		t.folder, t.err = locate(library, header)
	} else if t.folder == "" || len(paths) == 0 && !all {
		return nil
	}
	stale := map[Key]bool{}
	for _, name := range paths {
		if key, ok := ParseName(path.Base(name)); ok && path.Dir(name) == t.folder {
			stale[key] = true
		} else if name == "." || strings.HasPrefix(t.folder+"/", name+"/") {
			all = true
		}
	}
	if all {
		f.list(files, stale)
	}
	for _, key := range slices.SortedFunc(maps.Keys(stale), CompareKeys) {
		if changed := f.readTile(files, key); !changed.isEmpty() {
			changes = append(changes, change{key.Sheet, changed})
		}
	}
	return changes
}

func locate(library *assets.Library, header assets.Ref) (folder string, err error) {
	if header.IsZero() {
		return "", nil
	}
	name, _, err := library.Resolve(header)
	if err != nil {
		return "", err
	}
	if !strings.HasSuffix(name, HeaderSuffix) {
		return "", fmt.Errorf("%s: it is not a terrain's file: the name of one ends in %s", name, HeaderSuffix)
	}
	return path.Dir(name), nil
}

// list adds to stale the tiles whose files are not as they were read.
func (f *Field) list(files *catalog.Catalog, stale map[Key]bool) {
	t, present := &f.files, map[Key]bool{}
	if t.folder != "" {
		entries, err := files.ReadDir(t.folder)
		t.err = err
		for _, entry := range entries {
			if key, ok := ParseName(entry.Name()); ok {
				if present[key] = true; files.StampOf(path.Join(t.folder, entry.Name())) != t.stamps[key] {
					stale[key] = true
				}
			}
		}
	}
	for _, key := range slices.Concat(slices.Collect(maps.Keys(f.tiles)), slices.Collect(maps.Keys(t.faults)), slices.Collect(maps.Keys(t.held))) {
		if !present[key] {
			stale[key] = true
		}
	}
}

// readTile returns the samples that have changed.
func (f *Field) readTile(files *catalog.Catalog, key Key) span {
	t, name := &f.files, path.Join(f.files.folder, key.Name())
	var data []byte
	var err error
	if t.folder != "" {
		if t.stamps[key] = files.StampOf(name); t.stamps[key].Size > MaxTileSize {
			err = fmt.Errorf("it is larger than a tile can be, %d MiB", MaxTileSize>>20)
		} else if data, err = fs.ReadFile(files, name); errors.Is(err, fs.ErrNotExist) {
			err = nil
		}
	}
	tile, lines, parseErr := parse(data)
	delete(t.faults, key)
	if err = cmp.Or(err, parseErr); err != nil {
		t.faults[key] = fmt.Errorf("%s: %w", name, err)
		return nothing
	}
	delete(t.held, key)
	for _, line := range lines {
		c, _ := parseConflict(line) // parse has checked it
		t.held[key] = append(t.held[key], c)
	}
	return f.setTile(key, tile)
}

var nothing = span{1 << 30, 1 << 30, -1 << 30, -1 << 30}

func (f *Field) setTile(key Key, tile *Tile) span {
	old, changed := cmp.Or(f.tiles[key], &blank), nothing
	for i := range tile {
		if tile[i] != old[i] {
			x, z := key.X<<tileBits+i%tileSide, key.Z<<tileBits+i/tileSide
			changed = span{min(changed.x0, x), min(changed.z0, z), max(changed.x1, x), max(changed.z1, z)}
		}
	}
	if *tile == blank {
		delete(f.tiles, key)
	} else if !changed.isEmpty() {
		f.tiles[key] = tile
	}
	return changed
}

// Files lists the tiles beside a terrain's header, for whoever copies or packs it.
func Files(files *catalog.Catalog, header string) (names []string, err error) {
	entries, err := files.ReadDir(path.Dir(header))
	for _, entry := range entries {
		if _, ok := ParseName(entry.Name()); ok {
			names = append(names, path.Join(path.Dir(header), entry.Name()))
		}
	}
	return names, err
}
