package catalog

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/google/uuid"
)

// moveSearch finds where files have gone while one index is being made. Its tables are
// filled when first needed, so that following many files costs each of them once.
type moveSearch struct {
	*Catalog
	x      *Index
	bySize map[int64][]string // files that have not been hashed yet
	byHash map[Hash][]string
	byName map[hashedName][]string
	copies map[uuid.UUID][]string // by the id that they came with
}

type hashedName struct {
	hash Hash
	base string
}

// reunite looks for the file that meta described, and gives it that identity.
func (s *moveSearch) reunite(meta Meta) bool {
	if s.copies == nil {
		s.copies = map[uuid.UUID][]string{}
		for _, duplicate := range slices.Sorted(maps.Keys(s.state.copies)) {
			id := s.state.copies[duplicate]
			s.copies[id] = append(s.copies[id], duplicate)
		}
	}
	for _, duplicate := range s.copies[meta.ID] {
		if _, exists := s.state.entries[duplicate]; exists && s.state.copies[duplicate] == meta.ID && s.hash(duplicate) == meta.Hash {
			delete(s.state.copies, duplicate)
			delete(s.x.paths, s.x.metas[duplicate].ID)
			s.own(s.x, duplicate, meta)
			return true
		}
	}
	if _, exists := s.state.entries[meta.Path]; exists {
		return false // only the .meta has gone, and references fall back to the path
	}
	s.mu.Lock()
	lastRead := s.seen[meta.Path]
	s.mu.Unlock()
	found := cmp.Or(s.findContent(meta.Path, lastRead), s.findContent(meta.Path, content{hash: meta.Hash, size: meta.Size}))
	if found == "" && !hashed(meta.Path) {
		found = s.findName(meta.Path)
	}
	if found != "" {
		s.own(s.x, found, meta)
	}
	return found != ""
}

// couldHaveMoved reports whether a file could be the one that was at from, and not a twin that was there all along.
func (s *moveSearch) couldHaveMoved(from, to string) bool {
	since := s.state.left[from]
	if s.watcher != nil && since > s.state.arrived[from]+1 {
		since-- // the two halves of a move can fall into two batches
	}
	// A catalog that writes nothing has to find the same file at every scan.
	isNew := s.state.arrived[to] >= since && (s.state.arrived[to] > 0 || s.state.generation == 0 || !s.options.Maintain)
	return isNew && s.x.metas[to].ID == uuid.Nil && TypeOf(to) == TypeOf(from)
}

// findContent returns the file without an identity that has the content last seen at from.
// Of several, it is the one whose path ends most like from.
func (s *moveSearch) findContent(from string, want content) string {
	if want.hash == "" {
		return ""
	}
	s.hashFilesOf(want.size)
	found := ""
	for _, name := range s.byName[hashedName{want.hash, path.Base(from)}] {
		if s.couldHaveMoved(from, name) && (found == "" || sharedEnding(name, from) > sharedEnding(found, from)) {
			found = name
		}
	}
	if found != "" {
		return found
	}
	for _, name := range s.byHash[want.hash] {
		if (found == "" || sharedEnding(name, from) > sharedEnding(found, from)) && s.couldHaveMoved(from, name) {
			found = name
		}
	}
	if found == "" {
		s.x.soughtSizes[want.size] = true
	}
	return found
}

func (s *moveSearch) hashFilesOf(size int64) {
	if s.bySize == nil {
		s.bySize, s.byHash, s.byName = map[int64][]string{}, map[Hash][]string{}, map[hashedName][]string{}
		for _, e := range s.x.Entries {
			if e.Type != Folder && s.x.metas[e.Path].ID == uuid.Nil {
				s.bySize[e.Stamp.Size] = append(s.bySize[e.Stamp.Size], e.Path)
			}
		}
	}
	for _, name := range s.bySize[size] {
		key := hashedName{s.hash(name), path.Base(name)}
		s.byHash[key.hash], s.byName[key] = append(s.byHash[key.hash], name), append(s.byName[key], name)
	}
	delete(s.bySize, size)
}

// findName returns the only file without an identity that has the base name of from.
func (s *moveSearch) findName(from string) string {
	named := s.x.Named(path.Base(from))
	if len(named) == 1 && s.couldHaveMoved(from, named[0]) {
		return named[0]
	}
	s.x.soughtNames[strings.ToLower(path.Base(from))] = true
	return ""
}

func sharedEnding(a, b string) int {
	n := 0
	for n < len(a) && n < len(b) && a[len(a)-1-n] == b[len(b)-1-n] {
		n++
	}
	return n
}

// followLeftBehind looks for the asset of a .meta that lies alone.
func (s *moveSearch) followLeftBehind(asset string) {
	file := s.state.metas[asset]
	if file.ID == uuid.Nil || s.x.paths[file.ID] != "" {
		return
	}
	file.movedTo(asset)
	if !s.reunite(file.Meta) {
		s.x.orphaned[file.ID] = true
	} else if repair, planned := s.state.repairs[s.x.paths[file.ID]]; planned && !file.faulty {
		repair.replaces = asset
		s.state.repairs[repair.asset] = repair
	}
}

// followUnidentified follows the files without a .meta that were read and have gone.
func (s *moveSearch) followUnidentified() {
	s.mu.Lock()
	seen := maps.Clone(s.seen)
	s.mu.Unlock()
	explained := map[string]bool{}
	for _, meta := range s.x.metas {
		for _, former := range meta.Former {
			explained[former] = true
		}
	}
	for from, want := range seen {
		if _, exists := s.state.entries[from]; exists || explained[from] {
			delete(s.state.moved, from)
		} else if _, stays := s.state.entries[s.state.moved[from]]; !stays {
			to := s.findContent(from, want)
			if s.state.moved[from] = to; to != "" && want.identify && s.options.Maintain {
				s.own(s.x, to, Meta{ID: s.freshID(s.x, from, want.hash), Path: from, Hash: want.hash, Size: want.size, Settings: s.x.metas[to].Settings})
			}
		}
	}
	for from, to := range s.state.moved {
		if to != "" {
			s.x.former[from] = to
		}
	}
}
