package ui

import (
	"fmt"
	"path/filepath"
	"slices"
	"sync/atomic"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/editor/internal/ui/kit"
)

// progressDelay is how long an open takes before its progress is shown.
const progressDelay = 150 * time.Millisecond

// opening is a document that is being loaded on another goroutine.
type opening struct {
	title    string
	started  time.Time
	permille atomic.Int64
	// first marks the scene that the editor was started on, whose failure ends it.
	first, cancelled bool
	// resumed marks one of the last tabs, which come back in their order.
	resumed bool

	// document and err are set when finished is closed.
	finished chan struct{}
	document *core.Document
	err      error
}

// Start opens the first scene, and then offers to recover what a killed editor left.
// A failure within moments is returned at once, and a later one by Done.
func (s *Shell) Start(title string, load Loader) error {
	o := s.startOpening(title, load)
	o.first = true
	select {
	case <-o.finished:
		return o.err
	case <-time.After(2 * progressDelay):
		return nil
	}
}

// Open opens a scene, a project's folder or a model in a new tab, or shows the tab that has it.
func (s *Shell) Open(path string) {
	if d := s.editor.Find(path); d != nil {
		s.switchTo(d)
		return
	}
	s.startOpening(filepath.Base(path), s.loader(path))
}

func (s *Shell) loader(path string) Loader {
	return func(progress core.Progress) (*core.Document, error) { return s.editor.Load(path, progress) }
}

// Opening reports whether a scene is still being loaded.
func (s *Shell) Opening() bool { return len(s.opening) > 0 }

func (s *Shell) startOpening(title string, load Loader) *opening {
	o := &opening{title: title, started: time.Now(), finished: make(chan struct{})}
	s.opening = append(s.opening, o)
	go func() {
		defer s.editor.Wake()
		defer close(o.finished)
		defer func() {
			if fault := recover(); fault != nil {
				o.err = fmt.Errorf("%s while opening %s: %v", InternalFault, title, fault)
			}
		}()
		o.document, o.err = load(func(done, total int) { o.permille.Store(int64(done) * 1000 / int64(max(total, 1))) })
	}()
	return o
}

func (s *Shell) finishOpening() {
	waiting := false // for an earlier one of the last tabs
	s.opening = slices.DeleteFunc(s.opening, func(o *opening) bool {
		select {
		case <-o.finished:
			if !o.resumed || !waiting {
				s.adopt(o)
				return true
			}
		default:
		}
		waiting = waiting || o.resumed && !o.cancelled
		return false
	})
	if s.resuming != nil && !waiting {
		s.finishResuming()
	}
}

func (s *Shell) adopt(o *opening) {
	switch {
	case o.err != nil && o.cancelled:
	case o.err != nil && o.first:
		s.done, s.startupError = true, o.err
	case o.err != nil:
		s.editor.Log.Detail("%v", o.err)
		s.host.Ask(kit.Question{Title: "Cannot open " + o.title, Text: head(o.err.Error())})
	case o.cancelled || s.editor.Find(o.document.Path()) != nil:
		s.editor.Log.Error(s.editor.Close(o.document))
		if !o.cancelled {
			s.switchTo(s.editor.Find(o.document.Path()))
		}
	default:
		s.editor.Show(o.document)
		s.remember(o.document)
		if !o.resumed {
			s.offerRecovery(o.document.Path(), o.first)
		}
	}
}

// Close waits for the scenes that are still loading and drops them, so that they leave no journal behind.
func (s *Shell) Close() {
	for _, o := range s.opening {
		<-o.finished
		o.cancelled = true
		s.adopt(o)
	}
	s.opening = nil
}

func (s *Shell) drawProgress() {
	i := slices.IndexFunc(s.opening, func(o *opening) bool { return !o.cancelled })
	if i < 0 {
		return
	}
	o := s.opening[i]
	s.host.RedrawIn(100 * time.Millisecond)
	if time.Since(o.started) < progressDelay {
		return
	}
	imgui.SetNextWindowPosV(imgui.CurrentIO().DisplaySize().Div(2), imgui.CondAlways, kit.V(0.5, 0.5))
	imgui.SetNextWindowSize(kit.V(kit.Px(420), 0))
	imgui.PushStyleVarVec2(imgui.StyleVarWindowPadding, kit.V(kit.Px(18), kit.Px(16)))
	imgui.PushStyleVarFloat(imgui.StyleVarWindowBorderSize, 1)
	imgui.BeginV("progress", nil, imgui.WindowFlagsNoDecoration|imgui.WindowFlagsNoMove|imgui.WindowFlagsNoSavedSettings|imgui.WindowFlagsNoDocking)
	imgui.PopStyleVarV(2)
	defer imgui.End()
	kit.Shadow()
	kit.Styled(kit.Bold, kit.ColorText, kit.Fit("Opening "+o.title, imgui.ContentRegionAvail().X-kit.Px(20)))
	imgui.Spacing()
	share, caption := float32(o.permille.Load())/1000, ""
	if share > 0 {
		caption = fmt.Sprintf("%.0f%%", share*100)
	} else {
		share = -float32(imgui.Time()) // ImGui's bar for an unknown length
	}
	imgui.ProgressBarV(share, kit.V(-kit.Px(86), 0), caption)
	imgui.SameLine()
	if imgui.ButtonV("Cancel", kit.V(-1, 0)) {
		o.cancelled = true
	}
}
