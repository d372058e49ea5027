package player

import (
	"time"

	"github.com/diorama-editor/diorama/internal/asset/catalog"
)

// lookInterval is how often a project on disk is looked at for a saved scene.
const lookInterval = 200 * time.Millisecond

// loader gets the next level ready while the window goes on.
type loader struct {
	result chan *level // nil while nothing loads
	// reloading is set for a scene that was saved, as opposed to one that the game asked for.
	reloading bool
	// failed is the last reload, if it failed, and index the project's files as they were then.
	failed *level
	index  *catalog.Index
	lookAt time.Time
}

func (s *session) beginLoad(name string, reloading bool) {
	s.abandonLoad()
	result := make(chan *level, 1)
	s.loader.result, s.loader.reloading, s.loader.index = result, reloading, s.files().Published()
	go func() { result <- loadLevel(s.source, name, &s.options) }()
}

func (s *session) abandonLoad() {
	if s.loader.result != nil {
		if l := <-s.loader.result; l.scene != nil {
			_ = l.scene.Close() // only a scene that has started can fail
		}
	}
	s.loader.result = nil
}

// waitingForLevel reports whether the present scene only stands in for one that the game has asked for.
func (s *session) waitingForLevel() bool { return s.loader.result != nil && !s.loader.reloading }

func (s *session) files() *catalog.Catalog { return catalog.Of(s.Scene.Library.FS()) }

// followLoads starts a reload when the scene has been saved, and enters a level that is ready.
// A reload that fails leaves the running scene, and is tried again when any file changes.
func (s *session) followLoads() error {
	loader := &s.loader
	if now := time.Now(); loader.result == nil && s.source.live() && now.After(loader.lookAt) {
		loader.lookAt = now.Add(lookInterval)
		if loader.failed == nil && s.level.outdated(s.files()) ||
			loader.failed != nil && (loader.failed.outdated(s.files()) || loader.index != s.files().Published()) {
			s.beginLoad(s.level.name, true)
		}
	}
	// A counted run waits, so that its frames do not depend on the machine's speed.
	if loader.result == nil || len(loader.result) == 0 && s.options.Frames == 0 {
		return nil
	}
	next := <-loader.result
	loader.result = nil
	if next.err == nil {
		next.err = s.enter(next, loader.reloading)
	}
	if next.err == nil || !loader.reloading {
		loader.failed = nil
		return next.err
	}
	if loader.failed == nil || loader.failed.err.Error() != next.err.Error() {
		s.options.Warn(next.err.Error())
	}
	loader.failed = next
	return nil
}
