// Package thumbnail makes small pictures and summaries of assets, and keeps them between runs.
package thumbnail

import (
	"fmt"
	"image"
	"slices"
	"strings"
	"sync"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/internal/asset/catalog"
	"github.com/diorama-editor/diorama/internal/asset/importcache"
	"github.com/diorama-editor/diorama/internal/asset/pack"
	"github.com/diorama-editor/diorama/render/view"
)

// Side is the most pixels that a picture has either way.
const Side = 128

// Fact is one line of a summary.
type Fact struct{ Name, Value string }

// Preview is what one look at an asset found.
type Preview struct {
	Picture  *image.NRGBA // nil when there is nothing to show
	Facts    []Fact
	Error    string
	Warnings []string
	Needs    []string

	// Inputs are the files that it was made from, and State sums up how they were.
	Inputs []string
	State  string
}

// Subject is an asset in a project.
type Subject struct {
	Files    *catalog.Catalog
	Path     string
	Registry *engine.Registry
}

// stateOf sums up the files cheaply. It changes when one of them or its settings does.
func stateOf(files *catalog.Catalog, inputs []string) string {
	var state strings.Builder
	for _, name := range inputs {
		if overlay := files.Overlay(name); overlay != nil {
			fmt.Fprintln(&state, catalog.HashOf(overlay))
		} else {
			fmt.Fprintln(&state, files.StampOf(name), files.StampOf(name+catalog.MetaSuffix))
		}
	}
	return state.String()
}

// Current reports whether the preview still shows the files as they are.
func (p *Preview) Current(files *catalog.Catalog) bool { return stateOf(files, p.Inputs) == p.State }

// Maker makes one preview at a time. It loads in the background and draws on the goroutine that calls it.
type Maker struct {
	options assets.Options
	imager  view.Imager
	cache   *importcache.Cache
	job     *job
	working sync.WaitGroup
}

type job struct {
	Subject
	library *assets.Library
	loaded  chan struct{}
	preview *Preview
	frame   *view.Frame // still to be drawn
}

// NewMaker returns a maker that imports with the options and calls their OnChange when it has something to finish.
func NewMaker(options assets.Options, imager view.Imager) *Maker {
	return &Maker{options: options, imager: imager, cache: importcache.New(options.CacheDir)}
}

// Busy reports whether a preview has been started and not yet finished.
func (m *Maker) Busy() bool { return m.job != nil }

// Start begins a preview. The maker must not be busy.
func (m *Maker) Start(s Subject) {
	j := &job{Subject: s, loaded: make(chan struct{})}
	// So small a picture needs only previews of its textures, which spares it the wait for their compression.
	options := assets.Options{Importers: m.options.Importers, CacheDir: m.options.CacheDir, Pixels: assets.PreviewPixels}
	if catalog.TypeOf(s.Path) == catalog.Image {
		options.Pixels = assets.ReleasePixels // which keeps its true size
	}
	j.library = assets.NewLibrary(s.Files, options)
	m.job = j
	m.working.Go(func() {
		var err error
		if j.preview, err = pack.Unmarshal[Preview](m.cache.Get(j.key())); err != nil || !j.preview.Current(j.Files) {
			if j.load(); j.frame == nil {
				m.keep(j)
			}
		}
		close(j.loaded)
		if m.options.OnChange != nil {
			m.options.OnChange()
		}
	})
}

func (j *job) key() string { return "thumbnail " + j.Files.DiskPath(j.Path) }

func (j *job) load() {
	// The state is taken first, so that a change during the import shows as one.
	j.preview = &Preview{Inputs: []string{j.Path}}
	own := stateOf(j.Files, j.preview.Inputs)
	if err := j.describe(); err != nil {
		j.preview.Error = err.Error()
	}
	for _, state := range j.library.Imports() {
		j.preview.Needs = slices.Concat(j.preview.Needs, state.Needs, []string{state.Path})
		if state.Path == j.Path {
			j.preview.Warnings = append(j.preview.Warnings, state.Warnings...)
		} else if state.Err != nil {
			j.preview.Warnings = append(j.preview.Warnings, state.Err.Error())
		}
	}
	slices.Sort(j.preview.Needs)
	j.preview.Needs = slices.DeleteFunc(slices.Compact(j.preview.Needs), func(name string) bool { return name == j.Path })
	j.preview.Inputs = append(j.preview.Inputs, j.preview.Needs...)
	j.preview.State = own + stateOf(j.Files, j.preview.Needs)
}

// keep leaves out a preview with problems: a file that is not among its inputs may mend them.
func (m *Maker) keep(j *job) {
	if j.preview.Error == "" && len(j.preview.Warnings) == 0 {
		m.cache.Put(j.key(), pack.Marshal(j.preview))
	}
}

// Finish returns the preview once it has loaded, and nil before. Unless mayDraw is set,
// it also holds back one that needs the renderer.
func (m *Maker) Finish(mayDraw bool) (Subject, *Preview) {
	j := m.job
	if j == nil {
		return Subject{}, nil
	}
	select {
	case <-j.loaded:
	default:
		return Subject{}, nil
	}
	if j.frame != nil && !mayDraw {
		return Subject{}, nil
	}
	if j.frame != nil {
		if drawn, err := m.imager.Image(j.frame); err != nil {
			j.preview.Warnings = append(j.preview.Warnings, "no thumbnail: "+err.Error())
		} else {
			j.preview.Picture = shrink(&assets.Image{Width: drawn.Rect.Dx(), Height: drawn.Rect.Dy(), Pix: drawn.Pix})
		}
		m.working.Go(func() { m.keep(j) })
	}
	j.library.Close()
	m.job = nil
	return j.Subject, j.preview
}

// Close stops the work in the background.
func (m *Maker) Close() {
	if m.job != nil {
		m.job.library.Close()
	}
	m.working.Wait()
}
