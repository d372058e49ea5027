package gitsetup

import (
	"os"
	"os/exec"
	"testing"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/editor/internal/ui/kit/kittest"
	"github.com/diorama-editor/diorama/internal/scene/project"
)

func TestACloneWithoutTheDriverIsOfferedIt(t *testing.T) {
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	dir, woken := t.TempDir(), make(chan struct{}, 100)
	scene, err := project.Create(dir)
	if err == nil {
		err = exec.Command("git", "init", dir).Run()
	}
	if err != nil {
		t.Fatal(err)
	}
	ed := core.New(core.Options{Wake: func() { woken <- struct{}{} }})
	ed.Register(core.Action{Name: Action, Run: func(d *core.Document, _ core.Args) (any, error) {
		return project.InstallMergeDriver(d.Root(), "git", false)
	}})
	if _, err := ed.Open(scene); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { ed.Log.Error(ed.CloseAll()) })

	h := kittest.New(t)
	Add(h.Host, ed)
	h.Draw = func() {
		imgui.SetNextWindowSize(imgui.NewVec2(400, 100))
		imgui.Begin("status")
		h.Host.Status[0]()
		imgui.Dummy(imgui.Vec2{})
		imgui.End()
	}
	for h.Settle(); !h.Sees("Set up git merging"); h.Settle() {
		<-woken
	}
	h.Click("Set up git merging")
	h.Host.TakeRequests().Questions[0].Answers[0].Do()
	if err := project.CheckMergeDriver(dir); err != nil {
		t.Error(err)
	}
}
