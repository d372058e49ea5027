package browser

import (
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/diorama-editor/diorama/editor/internal/assetops"
	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/editor/internal/thumbnail"
	"github.com/diorama-editor/diorama/editor/internal/ui/kit"
	"github.com/diorama-editor/diorama/internal/asset/catalog"
	"github.com/diorama-editor/diorama/internal/scene/project"
)

// maxPreviews bounds the thumbnails on the GPU, at 64 KiB each.
const maxPreviews = 600

// previews holds the thumbnails, and has those made that were on the screen in the last frame.
type previews struct {
	host   *kit.Host
	maker  *thumbnail.Maker
	known  map[string]*preview // by disk path
	wanted []thumbnail.Subject
	frame  uint64
}

type preview struct {
	thumbnail.Preview
	texture imgui.TextureID
	made    bool
	stale   bool
	checked moment
	shown   uint64 // the frame
}

// moment changes whenever a file may have.
type moment struct {
	index   *catalog.Index
	version uint64
}

func newPreviews(host *kit.Host, maker *thumbnail.Maker) *previews {
	return &previews{host: host, maker: maker, known: map[string]*preview{}, frame: 1}
}

// get returns what is known of an asset so far.
func (ps *previews) get(d *core.Document, name string) *preview {
	files := assetops.Files(d)
	key := files.DiskPath(name)
	p := ps.known[key]
	if p == nil {
		p = &preview{stale: true}
		ps.known[key] = p
	}
	if isShown(d, name) {
		// Making it anew after every save would hold up the window, for a picture of what is on the screen.
		p.shown, p.made = ps.frame, true
		return p
	}
	if now := (moment{files.Ready(), d.Library().Version()}); now != p.checked {
		hasProblems := p.Error != "" || len(p.Warnings) > 0
		p.stale = p.stale || !p.Current(files) || hasProblems && now.index != p.checked.index
		p.checked = now
	}
	if p.stale && p.shown != ps.frame {
		if ps.wanted = append(ps.wanted, thumbnail.Subject{Files: files, Path: name, Registry: d.AuthoredWorld().Registry}); !ps.maker.Busy() {
			ps.host.Redraw()
		}
	}
	p.shown = ps.frame
	return p
}

func isShown(d *core.Document, name string) bool {
	return name == d.ProjectPath() || d.IsTemplate() && name == project.MainScene
}

func (ps *previews) tick(d *core.Document) {
	// Drawing one takes a while without a GPU, so it waits for the end of a drag or of play.
	if subject, made := ps.maker.Finish(!imgui.IsAnyMouseDown() && !d.Playing()); made != nil {
		ps.install(subject, made)
	}
	for _, subject := range ps.wanted {
		if p := ps.known[subject.Files.DiskPath(subject.Path)]; p != nil && p.stale && !ps.maker.Busy() {
			ps.maker.Start(subject)
		}
	}
	ps.wanted = ps.wanted[:0]
	ps.trim()
	ps.frame++
}

func (ps *previews) install(subject thumbnail.Subject, made *thumbnail.Preview) {
	p := ps.known[subject.Files.DiskPath(subject.Path)]
	if p == nil {
		return
	}
	ps.release(p)
	p.Preview, p.made, p.stale = *made, true, !made.Current(subject.Files)
	if made.Picture != nil && ps.host.Textures != nil {
		p.texture, _ = ps.host.Textures.Add(made.Picture) // without it the tile keeps its icon
	}
}

func (ps *previews) release(p *preview) {
	if p.texture != 0 {
		ps.host.Textures.Remove(p.texture)
		p.texture = 0
	}
}

// trim drops those that were shown longest ago.
func (ps *previews) trim() {
	if len(ps.known) <= maxPreviews {
		return
	}
	var frames []uint64
	for _, p := range ps.known {
		frames = append(frames, p.shown)
	}
	slices.Sort(frames)
	for key, p := range ps.known {
		if p.shown <= frames[len(frames)/4] && p.shown != ps.frame {
			ps.release(p)
			delete(ps.known, key)
		}
	}
}
