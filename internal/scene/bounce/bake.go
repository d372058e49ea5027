package bounce

import (
	"fmt"
	"io/fs"
	"path"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/internal/asset/pack"
)

// folderOf names a scene by its first entity, which a world keeps wherever it is loaded from.
func folderOf(w *engine.World) string {
	return path.Join("baked-light", w.ID(w.FirstChild(w.Root())).String())
}

func fileOf(scene uint64) string { return fmt.Sprintf("%016x.light", scene) }

// Bake works out a world's light as its primary camera needs it, and returns it as
// a file for a baked project. A [Light] whose library holds that file starts from it.
func Bake(w *engine.World, library *assets.Library, cacheDir string) (name string, data []byte) {
	w.LoadAssets(library, engine.ModelAssets|engine.SurfaceAssets|engine.SkyAssets)
	var eye mgl64.Vec3
	for e := range w.Descendants(w.Root()) {
		if camera := w.Cameras.Get(e); camera != nil && camera.Primary {
			eye = w.Matrix(e).Translation()
			break
		}
	}
	l := New(w, library, cacheDir, nil)
	defer l.Close()
	field := l.Solve(View{Eye: eye})
	return path.Join(folderOf(w), fileOf(field.Scene)), pack.Marshal(field)
}

// readBaked returns nil if there is no usable light for a scene. With orNear, that of
// the only scene with the same first entity will do, since a game may have changed its world already.
func readBaked(files fs.FS, folder string, scene uint64, orNear bool) *Field {
	name := fileOf(scene)
	if entries, err := fs.ReadDir(files, folder); err != nil {
		return nil
	} else if orNear && len(entries) == 1 {
		name = entries[0].Name()
	}
	data, err := fs.ReadFile(files, path.Join(folder, name))
	if err != nil {
		return nil
	}
	return decodeField(data)
}
