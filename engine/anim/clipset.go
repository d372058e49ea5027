package anim

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/engine"
)

// ClipSet is the clips that an entity can play: those of its model or of its
// animator's source, and then those of each further source.
type ClipSet struct {
	Clips []NamedClip
	// Loading reports that some of the files have not been read yet.
	Loading bool
	// Err says which files cannot be read.
	Err error

	files []*assets.Model
}

// NamedClip is one clip of a [ClipSet].
type NamedClip struct {
	// Name finds this clip and no other. It is the clip's own; its file's, where an exporter gives
	// every clip the same; "file/clip" where an earlier file has taken that; or else its number.
	Name  string
	Model *assets.Model
	Index int
}

// Clip returns the clip as it is in its file.
func (c NamedClip) Clip() *assets.Clip { return &c.Model.Clips[c.Index] }

// ClipsOf lists the clips that a model can play with an animator, which may be nil.
// It starts loading the files and does not wait for them.
func ClipsOf(library *assets.Library, model *assets.Model, animator *engine.Animator) *ClipSet {
	set, taken := &ClipSet{}, map[string]bool{}
	load := func(ref assets.Ref) *assets.Model {
		if ref.IsZero() {
			return nil
		}
		handle := library.Model(ref)
		if handle.Get() == nil {
			set.Loading, set.Err = set.Loading || handle.Err() == nil, errors.Join(set.Err, handle.Err())
		}
		return handle.Get()
	}
	if animator != nil && !animator.Source.IsZero() {
		model = load(animator.Source)
	}
	set.add(model, false, taken)
	if animator != nil {
		for ref := range animator.Sources.All() {
			set.add(load(ref), true, taken)
		}
	}
	return set
}

func (s *ClipSet) add(model *assets.Model, further bool, taken map[string]bool) {
	if model == nil || slices.ContainsFunc(s.files, func(m *assets.Model) bool { return m.Whole() == model.Whole() }) {
		return
	}
	s.files = append(s.files, model)
	file, main := fileName(model), mainClip(model, further)
	for i, clip := range model.Clips {
		if further && i != main && main >= 0 && clip.Duration == 0 && isStockName(clip.Name, true) {
			continue // the empty take that comes with every Mixamo download
		}
		names := []string{clip.Name}
		if i == main {
			names = []string{file, strings.TrimSuffix(model.Name, path.Ext(model.Name))}
		}
		if further {
			names = append(names, file+"/"+cmp.Or(clip.Name, strconv.Itoa(i)))
		}
		name := strconv.Itoa(len(s.Clips))
		if free := slices.IndexFunc(names, func(name string) bool { return name != "" && !taken[name] }); free >= 0 {
			name = names[free]
		}
		taken[name], s.Clips = true, append(s.Clips, NamedClip{name, model, i})
	}
}

// fileName is a model's file without its folder and its extension.
func fileName(model *assets.Model) string {
	return strings.TrimSuffix(path.Base(model.Name), path.Ext(model.Name))
}

// isStockName reports whether a clip's name is one that an exporter gives to every clip.
// Most of them are kept in a model's own file, where they are no trouble.
func isStockName(name string, further bool) bool {
	name = strings.ToLower(name)
	return strings.Contains(name, "mixamo.com") ||
		further && slices.Contains([]string{"", "take 001", "take001", "unreal take", "animation", "scene", "default take"}, name)
}

// mainClip returns the clip that goes by its file's name, or -1.
func mainClip(model *assets.Model, further bool) int {
	main := -1
	for i, clip := range model.Clips {
		if isStockName(clip.Name, further) && (main < 0 || clip.Duration > model.Clips[main].Duration ||
			clip.Duration == model.Clips[main].Duration && len(clip.Tracks) > len(model.Clips[main].Tracks)) {
			main = i
		}
	}
	return main
}

// Find returns the place in Clips of the clip with a name. Failing that it tries the name as a number,
// the names that clips have or had in their files, and the names of the files that hold one clip. The error lists the clips.
func (s *ClipSet) Find(name string) (int, error) {
	if i := slices.IndexFunc(s.Clips, func(c NamedClip) bool { return c.Clip().Name == name && c.Model == s.files[0] }); i >= 0 {
		return i, nil
	}
	if i := slices.IndexFunc(s.Clips, func(c NamedClip) bool { return c.Name == name }); i >= 0 {
		return i, nil
	}
	if i, err := strconv.Atoi(name); err == nil && i >= 0 && i < len(s.Clips) {
		return i, nil
	}
	if i := slices.IndexFunc(s.Clips, func(c NamedClip) bool {
		return c.Clip().Name == name || slices.Contains(c.Clip().Former, name) || fileName(c.Model) == name && len(c.Model.Clips) == 1
	}); i >= 0 {
		return i, nil
	}
	return 0, s.missing(name)
}

func (s *ClipSet) missing(name string) error {
	if len(s.files) == 0 {
		return errors.Join(fmt.Errorf("there is no clip %q", name), s.Err)
	}
	holder := s.files[0].Name
	if len(s.files) > 1 {
		holder += " with its sources"
	}
	if len(s.Clips) == 0 {
		return errors.Join(fmt.Errorf("%s has no clip %q: it has no clips at all", holder, name), s.Err)
	}
	names := make([]string, len(s.Clips))
	for i, c := range s.Clips {
		if names[i] = c.Name; c.Clip().Name == "" && c.Name == strconv.Itoa(i) {
			names[i] += " (unnamed)"
		}
	}
	return errors.Join(fmt.Errorf("%s has no clip %q; its clips are: %s", holder, name, strings.Join(names, ", ")), s.Err)
}

// Like returns the place of the clip whose name is most like one of some lower-case words, or -1.
// It prefers a clip that is named a word, then the first that starts with it, then the first that holds it.
func (s *ClipSet) Like(words ...string) int {
	for _, matches := range []func(name, word string) bool{strings.EqualFold, strings.HasPrefix, strings.Contains} {
		for _, word := range words {
			if i := slices.IndexFunc(s.Clips, func(c NamedClip) bool { return matches(strings.ToLower(c.Name), word) }); i >= 0 {
				return i
			}
		}
	}
	return -1
}
