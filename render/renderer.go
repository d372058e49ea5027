package render

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/diorama-editor/diorama/internal/asset/lod"
	"github.com/diorama-editor/diorama/internal/base/userdirs"
	"github.com/diorama-editor/diorama/render/internal/glsl"
	"github.com/diorama-editor/diorama/render/internal/resource"
	"github.com/diorama-editor/diorama/render/internal/vk"
)

// Options configure a Renderer. The zero value makes images on the best device.
type Options struct {
	// GPU chooses a device by its number, kind or part of its name. Without it
	// the best one is used.
	GPU string
	// Window is where Show and Present draw. It is nil for a renderer that only makes images.
	Window *Window
	// Warn is told of problems that the renderer survives: validation messages,
	// shaders that do not compile, a lost device. Without it they go to standard error.
	Warn func(message string)
	// Wake is called, on any goroutine, when there is a reason to draw again.
	Wake func()

	Debug DebugOptions
}

// DebugOptions serve work on the renderer itself. A game leaves them zero.
type DebugOptions struct {
	// Validate turns on Vulkan's validation layer, as DIORAMA_VALIDATE=1 does.
	Validate bool
	// Shaders is a folder of GLSL to use, and reload, instead of the built-in shaders.
	Shaders string
	// Info is told of reloaded shaders.
	Info func(message string)
}

// Renderer owns a GPU. When the device is lost it opens another and uploads
// everything again, as all that it holds on the GPU is derived.
type Renderer struct {
	options   Options
	gpu       *gpu
	device    Device
	textures  resource.Pool[uiTexture]
	watcher   *glsl.Watcher
	viewports []*Viewport
	// levels outlives a lost device.
	levels *lod.Store
	// still serves Image and Measure, and whole serves Show.
	still, whole *Viewport
	// code holds the shaders that replace built-in ones.
	code map[string][]byte
	// epoch changes when kept images are out of date for a reason outside the scene.
	epoch uint64
	// changes counts new pictures and textures.
	changes uint64
}

// gpu is a device and all that dies with it.
type gpu struct {
	*vk.Device
	profile   profile
	pipelines *pipelines
	content   content
	// shownUI is what each of the window's images holds.
	shownUI map[vk.Image]*damage
}

// New opens a GPU. Its errors name the cause and the remedy.
func New(options Options) (*Renderer, error) {
	if options.Warn == nil {
		options.Warn = func(message string) { fmt.Fprintln(os.Stderr, "warning:", message) }
	}
	if options.Debug.Info == nil {
		options.Debug.Info = func(string) {}
	}
	if options.Wake == nil {
		options.Wake = func() {}
	}
	r := &Renderer{options: options, code: map[string][]byte{}, levels: lod.NewStore(filepath.Join(userdirs.Cache(), "imports"), options.Wake)}
	var err error
	if options.Debug.Shaders != "" {
		if r.watcher, err = glsl.Watch(options.Debug.Shaders, options.Wake); err != nil {
			return nil, err
		}
	}
	if err := r.open(); err != nil {
		r.Close()
		return nil, err
	}
	return r, nil
}

func (r *Renderer) open() error {
	options := vk.Options{
		GPU: r.options.GPU, Window: (*vk.Window)(r.options.Window), OnMessage: r.options.Warn, CacheDir: userdirs.Cache(),
		Validate: r.options.Debug.Validate || os.Getenv("DIORAMA_VALIDATE") == "1",
	}
	device, err := vk.Open(options)
	if err != nil {
		return err
	}
	g := &gpu{Device: device, profile: profileOf(device.Adapter.Kind), shownUI: map[vk.Image]*damage{}}
	if g.pipelines, err = newPipelines(device, r.code, r.options.Wake); err == nil {
		err = g.content.open(device, &g.profile, r.options)
	}
	if err != nil {
		device.Close()
		return err
	}
	r.gpu, r.device = g, deviceOf(device.Adapter)
	r.epoch++
	return nil
}

// Version changes whenever presenting the same UIFrame again could look different.
func (r *Renderer) Version() uint64 { return r.epoch + r.changes }

// Close frees the GPU.
func (r *Renderer) Close() {
	for len(r.viewports) > 0 {
		r.viewports[0].Close()
	}
	if r.watcher != nil {
		r.watcher.Close()
	}
	if r.gpu != nil {
		r.gpu.Close()
	}
	r.levels.Close()
	r.watcher, r.gpu = nil, nil
}

// Close stops all work for the device, and frees it.
func (g *gpu) Close() {
	g.pipelines.close()
	g.content.closeTextures()
	g.Device.Close()
}

// ready replaces a lost device and installs reloaded shaders.
func (r *Renderer) ready() error {
	if r.gpu != nil && r.gpu.Lost() != nil {
		r.options.Warn(fmt.Sprintf("%v; restarting the renderer", r.gpu.Lost()))
		r.gpu.Close()
		r.gpu = nil
	}
	if r.gpu == nil {
		if err := r.open(); err != nil {
			return fmt.Errorf("restart the renderer: %w", err)
		}
	}
	if r.watcher != nil {
		r.installShaders(r.watcher.Changes())
	}
	return nil
}

// attempt runs work on a ready device, and once more on a new one if that
// device is lost meanwhile. When memory runs out, textures give some up.
func (r *Renderer) attempt(work func() error) error {
	for tries := 0; ; tries++ {
		err := r.ready()
		if err == nil {
			err = work()
		}
		for errors.Is(err, vk.ErrOutOfMemory) && r.gpu != nil && r.gpu.content.shrinkTextures() {
			err = work()
		}
		if tries > 0 || !errors.Is(err, vk.ErrDeviceLost) {
			return err
		}
	}
}

func (r *Renderer) installShaders(changes []glsl.Change) {
	var compiled []glsl.Change
	for _, change := range changes {
		if change.Err != nil {
			r.options.Warn(change.Err.Error())
		} else {
			compiled = append(compiled, change)
		}
	}
	if len(compiled) == 0 {
		return
	}
	rebuilt, err := r.gpu.pipelines.reload(compiled)
	if err != nil {
		r.options.Warn(fmt.Sprintf("keeping the old shaders: %v", err))
		return
	}
	for _, change := range compiled {
		r.options.Debug.Info(fmt.Sprintf("Reloaded shader %s (%d pipelines)", change.Name, rebuilt[change.Name]))
	}
	r.epoch++
}
