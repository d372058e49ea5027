package assetops

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"fmt"
	"io"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/google/uuid"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/internal/asset/catalog"
	"github.com/diorama-editor/diorama/internal/asset/materialfile"
	"github.com/diorama-editor/diorama/internal/asset/vfs"
)

// Use is one file's use of an asset.
type Use struct {
	Asset string `json:"asset"`
	// File is the scene, material or model that uses it; empty for an untitled scene.
	File string `json:"file"`
	// Entity is the first of a scene's entities that use it, and Count how many references there are.
	Entity string `json:"entity,omitempty"`
	Count  int    `json:"count"`
}

func (u Use) String() string {
	file := cmp.Or(u.File, "the untitled scene")
	switch {
	case u.Entity == "":
		return file
	case u.Count > 1:
		return fmt.Sprintf("%s: %s and %d more", file, u.Entity, u.Count-1)
	}
	return file + ": " + u.Entity
}

// search looks for the uses of an asset, or of everything in a folder.
type search struct {
	*Ops
	files    *catalog.Catalog
	registry *engine.Registry
	target   string
	resolve  func(assets.Ref) string // to a path within the target, or ""
	open     map[string]bool         // scenes that were searched in memory
	uses     []Use
	added    map[Use]bool
}

// startSearch searches the open scenes. The rest is left to finish, which any goroutine may call.
func (o *Ops) startSearch(d *core.Document, target string) *search {
	s := &search{Ops: o, files: Files(d), registry: d.AuthoredWorld().Registry, target: target, open: map[string]bool{}, uses: []Use{}, added: map[Use]bool{}}
	s.resolve = remembered(func(ref assets.Ref) string { return within(s.files, ref, target) })
	for _, other := range siblings(d) {
		s.open[other.ProjectPath()] = true
		s.searchWorld(other.ProjectPath(), other.AuthoredWorld())
	}
	return s
}

// within returns the path that ref leads to, or that it names if it is missing, when that lies in target.
func within(files *catalog.Catalog, ref assets.Ref, target string) string {
	found, _, _ := files.Resolve(ref.Path, ref.ID)
	found = cmp.Or(found, vfs.Slash(ref.Path))
	if _, ok := vfs.Under(target, found); !ok {
		return ""
	}
	return found
}

func (s *search) searchWorld(file string, w *engine.World) {
	at := map[string]int{}
	eachRef(w, func(e ecs.Entity, f *engine.Field, ref assets.Ref) {
		asset := s.resolve(ref)
		if asset == "" {
			return
		}
		if _, known := at[asset]; !known {
			name := f.Path()
			if e != w.Root() {
				name = core.PathOf(w, e)
			}
			at[asset], s.uses = len(s.uses), append(s.uses, Use{Asset: asset, File: file, Entity: name})
		}
		s.uses[at[asset]].Count++
	})
}

// finish searches the files on disk. It opens only those whose text names the target.
func (s *search) finish() []Use {
	index := s.files.Fresh()
	targets := append([]catalog.Entry{{Path: s.target, Type: catalog.TypeOf(s.target)}}, index.Below(s.target)...)
	var words, modelWords [][]byte
	for _, e := range targets {
		meta := index.Meta(e.Path)
		names := spellings(append([]string{e.Path}, meta.Former...))
		if words = append(words, names...); meta.ID != uuid.Nil {
			words = append(words, []byte(meta.ID.String()))
		}
		if e.Type == catalog.Image || e.Type == catalog.Support {
			modelWords = append(modelWords, names...)
		}
	}
	for _, name := range index.OfType(catalog.Support) {
		if strings.EqualFold(path.Ext(name), ".mtl") && s.mentioning(name, modelWords) != nil {
			modelWords = append(modelWords, spellings([]string{name})...)
		}
	}
	for _, e := range index.Entries {
		switch {
		case e.Type == catalog.Scene && !s.open[e.Path]:
			s.searchScene(e.Path, s.mentioning(e.Path, words))
		case e.Type == catalog.Material:
			s.searchMaterial(e.Path, s.mentioning(e.Path, words))
		case e.Type == catalog.Model && s.mentioning(e.Path, modelWords) != nil:
			needs, _ := needsOf(s.files, e.Path, s.options, nil)
			for _, need := range needs {
				s.add(e.Path, assets.Ref{Path: need})
			}
		}
	}
	slices.SortStableFunc(s.uses, func(a, b Use) int { return cmp.Compare(a.Asset, b.Asset) })
	return s.uses
}

// spellings returns in lower case the ways that a file may name these, whatever their folder and extension.
func spellings(names []string) (words [][]byte) {
	for _, name := range names {
		stem := strings.ToLower(catalog.Stem(name))
		// A name may be escaped from its first unusual character on, as in a URI or a JSON string.
		if at := strings.IndexFunc(stem, func(r rune) bool { return url.PathEscape(string(r)) != string(r) }); at >= 0 {
			words = append(words, []byte(stem[:at]))
		} else {
			words = append(words, []byte(stem+"."))
		}
	}
	return words
}

// mentioning returns a file's content if it holds any of the words in any letter case.
func (s *search) mentioning(name string, words [][]byte) []byte {
	const manyWords = 64
	if len(words) == 0 {
		return nil
	}
	data := s.textOf(name)
	if len(words) > manyWords {
		return data
	}
	lower := make([]byte, len(data))
	for i, b := range data {
		if lower[i] = b; 'A' <= b && b <= 'Z' {
			lower[i] += 'a' - 'A'
		}
	}
	if slices.ContainsFunc(words, func(word []byte) bool { return bytes.Contains(lower, word) }) {
		return data
	}
	return nil
}

// textOf returns the part of a file that can name other files.
func (s *search) textOf(name string) []byte {
	switch strings.ToLower(path.Ext(name)) {
	case ".stl":
		return nil
	case ".glb":
		if file, err := s.files.Open(name); err == nil {
			defer func() { _ = file.Close() }()
			var header [5]uint32 // the fourth is the length of the JSON
			if binary.Read(file, binary.LittleEndian, &header) == nil {
				text, _ := io.ReadAll(io.LimitReader(file, int64(header[3])))
				if !bytes.Contains(text, []byte(`"uri"`)) {
					return nil
				}
				return text
			}
		}
	}
	data, _, _ := s.files.Read(name)
	return data
}

func (s *search) add(file string, ref assets.Ref) {
	if use := (Use{Asset: s.resolve(ref), File: file, Count: 1}); use.Asset != "" && !s.added[use] {
		s.uses, s.added[use] = append(s.uses, use), true
	}
}

func (s *search) searchScene(name string, data []byte) {
	if data == nil {
		return
	}
	w, file, err := openScene(name, data, s.registry)
	if err != nil {
		s.uses = append(s.uses, Use{Asset: s.target, File: name, Entity: "perhaps; the file cannot be read", Count: 1})
		return
	}
	file.Close()
	s.searchWorld(name, w)
}

func (s *search) searchMaterial(name string, data []byte) {
	if f, _, err := materialfile.Parse(name, data); err == nil {
		for _, ref := range f.Refs() {
			s.add(name, assets.Ref(*ref))
		}
	}
}

// FindUses searches the project for the uses of an asset or a folder, and calls done between frames.
func (o *Ops) FindUses(d *core.Document, target string, done func([]Use)) {
	s := o.startSearch(d, target)
	o.Later(d, func() func() {
		uses := s.finish()
		return func() { done(uses) }
	})
}

// FromOutside drops the uses by files that lie in the target themselves.
func FromOutside(uses []Use, target string) []Use {
	return slices.DeleteFunc(slices.Clone(uses), func(u Use) bool {
		_, inside := vfs.Under(target, u.File)
		return inside
	})
}

// selectUsers selects the entities of the scene that refer to the target, and counts them.
func selectUsers(d *core.Document, target string) int {
	resolve := remembered(func(ref assets.Ref) string { return within(Files(d), ref, target) })
	var users []ecs.Entity
	w := d.World()
	eachRef(w, func(e ecs.Entity, _ *engine.Field, ref assets.Ref) {
		if resolve(ref) != "" && e != w.Root() {
			users = append(users, e)
		}
	})
	d.Selection().Set(users...)
	return d.Selection().Len()
}
