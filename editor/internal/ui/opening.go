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
	"github.com/diorama-editor/diorama/editor/internal/ui/prefs"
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

// opener loads documents in the background and shows each when it is ready. The shell has its exported methods.
type opener struct {
	editor   *core.Editor
	host     *kit.Host
	store    prefs.Store
	recent   *recentScenes
	tabs     *tabBar
	recovery *recovery

	opening []*opening
	// stored is the tabs as they were last stored, and resuming those that are being opened again.
	stored   prefs.Tabs
	resuming *prefs.Tabs
	// startupError is why the first scene could not be opened.
	startupError error
}

// Start opens the first scene, and then offers to recover what a killed editor left.
// A failure within moments is returned at once, and a later one by Done.
func (o *opener) Start(title string, load Loader) error {
	job := o.startOpening(title, load)
	job.first = true
	select {
	case <-job.finished:
		return job.err
	case <-time.After(2 * progressDelay):
		return nil
	}
}

// Open opens a scene, a project's folder or a model in a new tab, or shows the tab that has it.
func (o *opener) Open(path string) {
	if d := o.editor.Find(path); d != nil {
		o.tabs.switchTo(d)
		return
	}
	o.startOpening(filepath.Base(path), o.loader(path))
}

func (o *opener) loader(path string) Loader {
	return func(progress core.Progress) (*core.Document, error) { return o.editor.Load(path, progress) }
}

// Opening reports whether a scene is still being loaded.
func (o *opener) Opening() bool { return len(o.opening) > 0 }

func (o *opener) startOpening(title string, load Loader) *opening {
	job := &opening{title: title, started: time.Now(), finished: make(chan struct{})}
	o.opening = append(o.opening, job)
	go func() {
		defer o.editor.Wake()
		defer close(job.finished)
		defer func() {
			if fault := recover(); fault != nil {
				job.err = fmt.Errorf("%s while opening %s: %v", InternalFault, title, fault)
			}
		}()
		job.document, job.err = load(func(done, total int) { job.permille.Store(int64(done) * 1000 / int64(max(total, 1))) })
	}()
	return job
}

func (o *opener) finishOpening() {
	waiting := false // for an earlier one of the last tabs
	o.opening = slices.DeleteFunc(o.opening, func(job *opening) bool {
		select {
		case <-job.finished:
			if !job.resumed || !waiting {
				o.adopt(job)
				return true
			}
		default:
		}
		waiting = waiting || job.resumed && !job.cancelled
		return false
	})
	if o.resuming != nil && !waiting {
		o.finishResuming()
	}
}

func (o *opener) adopt(job *opening) {
	switch {
	case job.err != nil && job.cancelled:
	case job.err != nil && job.first:
		o.startupError = job.err
	case job.err != nil:
		o.editor.Log.Detail("%v", job.err)
		o.host.Ask(kit.Question{Title: "Cannot open " + job.title, Text: head(job.err.Error())})
	case job.cancelled || o.editor.Find(job.document.Path()) != nil:
		o.editor.Log.Error(o.editor.Close(job.document))
		if !job.cancelled {
			o.tabs.switchTo(o.editor.Find(job.document.Path()))
		}
	default:
		o.editor.Show(job.document)
		o.recent.remember(job.document)
		o.recovery.watch(job.document)
		if !job.resumed {
			o.recovery.offer(job.document.Path(), job.first)
		}
	}
}

// Close waits for the scenes that are still loading and drops them, so that they leave no journal behind.
func (o *opener) Close() {
	for _, job := range o.opening {
		<-job.finished
		job.cancelled = true
		o.adopt(job)
	}
	o.opening = nil
}

func (o *opener) drawProgress() {
	i := slices.IndexFunc(o.opening, func(job *opening) bool { return !job.cancelled })
	if i < 0 {
		return
	}
	job := o.opening[i]
	o.host.RedrawIn(100 * time.Millisecond)
	if time.Since(job.started) < progressDelay {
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
	kit.Styled(kit.Bold, kit.ColorText, kit.Fit("Opening "+job.title, imgui.ContentRegionAvail().X-kit.Px(20)))
	imgui.Spacing()
	share, caption := float32(job.permille.Load())/1000, ""
	if share > 0 {
		caption = fmt.Sprintf("%.0f%%", share*100)
	} else {
		share = -float32(imgui.Time()) // ImGui's bar for an unknown length
	}
	imgui.ProgressBarV(share, kit.V(-kit.Px(86), 0), caption)
	imgui.SameLine()
	if imgui.ButtonV("Cancel", kit.V(-1, 0)) {
		job.cancelled = true
	}
}
