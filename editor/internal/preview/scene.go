package preview

import (
	"errors"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/engine/anim"
)

// scenePlayer runs the game's own animation systems on the scene being edited.
type scenePlayer struct {
	tick    *engine.WorldTick
	driver  *anim.Driver
	library *assets.Library
}

// AnimatesScene reports whether every animator is playing.
func (p *Preview) AnimatesScene() bool { return p.scene != nil }

// AnimateScene plays every animator in the scene, or returns them all to rest.
func (p *Preview) AnimateScene(on bool) error {
	if p.doc.Playing() {
		return errPlaying
	}
	if p.stopScene(); !on {
		return nil
	}
	p.rest()
	p.show()
	w := p.doc.World()
	scene := &scenePlayer{tick: engine.NewWorldTick(w, 0), library: p.doc.Library()}
	scene.driver = anim.InstallClips(scene.tick, w, scene.library)
	scene.driver.Warn, scene.driver.HoldEntities, p.scene = p.attacher.Warn, true, scene
	scene.driver.ScreenSize = p.doc.Editor().Hooks.ScreenSizes(w)
	return errors.Join(scene.tick.Commit(), scene.tick.Tick(0))
}

func (p *Preview) tickScene(dt float64) (busy bool) {
	err := p.scene.tick.Tick(min(dt, longestStep))
	if err == nil && p.scene.library != p.doc.Library() {
		err = p.AnimateScene(true) // Save As has moved the scene to another project
	}
	if err != nil {
		p.doc.Editor().Log.Error(err)
		p.stopScene()
		return true
	}
	return p.scene.driver.Moving() > 0
}

func (p *Preview) stopScene() {
	if p.scene != nil {
		p.scene.driver.Close()
		p.doc.Editor().Log.Error(p.scene.tick.Close())
		p.scene = nil
	}
}
