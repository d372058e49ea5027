package anim

import (
	"maps"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/engine"
)

// SkeletonHandle names a skeleton in a [Manager]. Zero names none, and no handle is used twice.
type SkeletonHandle uint32

// ClipHandle names a bound clip in a [Manager]. Zero names none, and no handle is used twice.
type ClipHandle uint32

// Manager prepares each skeleton and clip once, however many entities use it.
// The zero value is ready. It is for one goroutine; what it hands out is for any.
type Manager struct {
	last      uint32
	byModel   map[*assets.Model]SkeletonHandle
	bySource  map[binding]ClipHandle
	skeletons map[SkeletonHandle]*Skeleton
	clips     map[ClipHandle]*Clip

	masks map[maskKey]mask
	// sets holds what ClipsOf gave at one version of one library.
	sets    map[setKey]*ClipSet
	library *assets.Library
	version uint64

	// Scratch for Play.
	voices []voice
	spare  [2]Pose
}

type setKey struct {
	model   *assets.Model
	source  assets.Ref
	sources engine.List[assets.Ref]
}

type maskKey struct {
	skeleton *Skeleton
	names    engine.List[string]
}

type mask struct {
	nodes []int32
	err   error
}

func (m *Manager) clipsOf(library *assets.Library, model *assets.Model, a *engine.Animator) *ClipSet {
	if m.sets == nil || library != m.library || library != nil && library.Version() != m.version {
		if m.sets, m.library = map[setKey]*ClipSet{}, library; library != nil {
			m.version = library.Version()
		}
	}
	key := setKey{model, a.Source, a.Sources}
	if m.sets[key] == nil {
		m.sets[key] = ClipsOf(library, model, a)
	}
	return m.sets[key]
}

func (m *Manager) mask(skeleton *Skeleton, names engine.List[string]) ([]int32, error) {
	key := maskKey{skeleton, names}
	found, ok := m.masks[key]
	if !ok {
		found.nodes, found.err = skeleton.mask(names)
		m.masks[key] = found
	}
	return found.nodes, found.err
}

type binding struct {
	skeleton SkeletonHandle
	source   Source
}

// AddSkeleton returns the handle of a model's skeleton. It fails as [NewSkeleton] does.
func (m *Manager) AddSkeleton(model *assets.Model) (SkeletonHandle, error) {
	if handle, ok := m.byModel[model]; ok {
		return handle, nil
	}
	skeleton, err := NewSkeleton(model)
	if err != nil {
		return 0, err
	}
	if m.byModel == nil {
		m.byModel, m.skeletons = map[*assets.Model]SkeletonHandle{}, map[SkeletonHandle]*Skeleton{}
		m.bySource, m.clips, m.masks = map[binding]ClipHandle{}, map[ClipHandle]*Clip{}, map[maskKey]mask{}
	}
	m.last++
	handle := SkeletonHandle(m.last)
	m.byModel[model], m.skeletons[handle] = handle, skeleton
	return handle, nil
}

// AddClip returns the handle of a clip bound to a skeleton, or zero when the
// skeleton is gone or the source has no such clip.
func (m *Manager) AddClip(skeleton SkeletonHandle, source Source) ClipHandle {
	key := binding{skeleton, source}
	if handle, ok := m.bySource[key]; ok {
		return handle
	}
	if m.skeletons[skeleton] == nil || source.Clip < 0 || source.Clip >= len(source.Model.Clips) {
		return 0
	}
	m.last++
	handle := ClipHandle(m.last)
	m.bySource[key], m.clips[handle] = handle, m.skeletons[skeleton].Bind(source)
	return handle
}

// Skeleton returns nil for a handle that was released.
func (m *Manager) Skeleton(handle SkeletonHandle) *Skeleton { return m.skeletons[handle] }

// Clip returns nil for a handle that was released.
func (m *Manager) Clip(handle ClipHandle) *Clip { return m.clips[handle] }

// Release forgets the skeletons and clips of the models that are no longer
// used, such as the versions from before a reload.
func (m *Manager) Release(used func(*assets.Model) bool) {
	clear(m.masks)
	clear(m.sets)
	maps.DeleteFunc(m.byModel, func(model *assets.Model, handle SkeletonHandle) bool {
		if !used(model) {
			delete(m.skeletons, handle)
		}
		return m.skeletons[handle] == nil
	})
	maps.DeleteFunc(m.bySource, func(key binding, handle ClipHandle) bool {
		if m.skeletons[key.skeleton] == nil || !used(key.source.Model) {
			delete(m.clips, handle)
		}
		return m.clips[handle] == nil
	})
}
