package anim

import (
	"maps"

	"github.com/diorama-editor/diorama/assets"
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
		m.bySource, m.clips = map[binding]ClipHandle{}, map[ClipHandle]*Clip{}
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
