package player

import (
	"path/filepath"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/internal/asset/catalog"
	"github.com/diorama-editor/diorama/internal/asset/vfs"
	"github.com/diorama-editor/diorama/internal/base/userdirs"
	"github.com/diorama-editor/diorama/internal/scene/project"
	"github.com/diorama-editor/diorama/internal/scene/scenefile"
	"github.com/diorama-editor/diorama/scenes"
)

// level is a scene that is ready to start, or the reason why it is not.
type level struct {
	name  string
	scene *scenes.Scene
	err   error
	// stamps are of the files that the world was made from. The library follows the other assets by itself.
	stamps map[string]catalog.Stamp
}

// loadLevel reads a scene and all that it shows. Any goroutine may run it.
func loadLevel(from *source, name string, o *Options) *level {
	l := &level{name: vfs.Slash(name)}
	if from.live() {
		// They are taken first, so that a save during the load is not missed.
		files := catalog.New(from.files, catalog.Options{})
		l.stamps = map[string]catalog.Stamp{l.name: files.StampOf(l.name), project.FileName: files.StampOf(project.FileName)}
	}
	l.scene, l.err = scenes.Load(from.files, l.name, scenes.Options{
		Components: o.Components, Systems: o.Systems, NoRules: o.NoRules, Warn: o.Warn,
		Assets: assets.Options{
			Importers: o.Importers, Watch: from.live(), CacheDir: filepath.Join(userdirs.Cache(), "imports"), Pixels: assets.ReleasePixels,
		},
	})
	if l.err != nil {
		return l
	}
	for _, asset := range l.scene.World.LoadAssets(l.scene.Library, engine.ClipAssets|engine.SurfaceAssets|engine.SkyAssets) {
		if asset.Err != nil {
			o.Warn(asset.Err.Error())
		}
	}
	if from.live() {
		l.stampPrefabs()
	}
	return l
}

func (l *level) stampPrefabs() {
	library, seen := l.scene.Library, map[assets.Ref]bool{}
	scenefile.EachAssetField(l.scene.World, true, func(_ ecs.Entity, f *engine.Field, v engine.Value) {
		v.Map(engine.KindAsset, func(v engine.Value) engine.Value {
			if ref := v.Asset(); !seen[ref] && catalog.TypeOf(ref.Path) == catalog.Scene {
				seen[ref] = true
				if name, _, err := library.Resolve(ref); err == nil && name != l.name {
					l.stamps[name] = catalog.Of(library.FS()).StampOf(name)
				}
			}
			return v
		})
	})
}

// outdated reports whether one of the level's files has been saved since it was read.
func (l *level) outdated(files *catalog.Catalog) bool {
	for name, stamp := range l.stamps {
		if files.StampOf(name) != stamp {
			return true
		}
	}
	return false
}
