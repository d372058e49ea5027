package playui

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/diorama-editor/diorama/editor/internal/play"
	"github.com/diorama-editor/diorama/editor/internal/ui/kit"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/engine/sim"
)

// panel shows the tick's waves, the tiers' counts and the overlays' switches.
type panel struct{ *ui }

func (panel) Title() string             { return "Systems" }
func (panel) Place() kit.Place          { return kit.Bottom }
func (panel) Options() kit.PanelOptions { return kit.PanelOptions{Icon: kit.IconChart} }

func (p panel) Draw() {
	p.drawSwitches()
	r := p.run()
	if r == nil {
		kit.Placeholder(kit.IconChart, "Press Play (F5) to see the systems of each tick and what they cost.")
		return
	}
	side := min(kit.Px(380), imgui.ContentRegionAvail().X*0.42)
	if imgui.BeginChildStrV("waves", kit.V(-side, 0), 0, 0) {
		drawWaves(r)
	}
	imgui.EndChild()
	imgui.SameLine()
	if imgui.BeginChildStr("counts") && r.Sim != nil {
		drawCounts(r.Sim)
	}
	imgui.EndChild()
}

func (p panel) drawSwitches() {
	imgui.AlignTextToFramePadding()
	kit.Dim("Overlays")
	for i, overlay := range play.Overlays {
		imgui.SameLineV(0, kit.Px(12))
		if imgui.ContentRegionAvail().X < kit.TextWidth(overlay.Title)+2*imgui.FrameHeight() {
			imgui.NewLine()
		}
		if on := p.mode.Shows(play.Overlay(i)); imgui.Checkbox(overlay.Title, &on) {
			p.editor.Do("sim-overlay", overlay.Name)
		}
	}
}

func milliseconds(d time.Duration) string { return fmt.Sprintf("%.3f", d.Seconds()*1000) }

func rightAligned(color kit.Color, text string) {
	imgui.TableNextColumn()
	imgui.SetCursorPosX(imgui.CursorPosX() + max(imgui.ContentRegionAvail().X-kit.TextWidth(text), 0))
	kit.Colored(color, text)
}

func drawWaves(r *play.Run) {
	if !imgui.BeginTableV("systems", 5, imgui.TableFlagsScrollY|imgui.TableFlagsPadOuterX, imgui.Vec2{}, 0) {
		return
	}
	defer imgui.EndTable()
	for _, width := range []float32{36, 116, 60, 60} {
		imgui.TableSetupColumnV("", imgui.TableColumnFlagsWidthFixed, kit.Px(width), 0)
	}
	imgui.TableSetupColumnV("", imgui.TableColumnFlagsWidthStretch, 1, 0)
	imgui.TableSetupScrollFreeze(0, 2)
	for _, title := range []string{"Wave", "System"} {
		imgui.TableNextColumn()
		kit.Dim(title)
	}
	rightAligned(kit.ColorDim, "Mean ms")
	rightAligned(kit.ColorDim, "Peak ms")
	whole := r.TickTiming()
	timingRow("", "Whole tick", whole)
	kit.Dim(kit.Count(r.Tick.Workers(), "worker", "workers"))
	for i, wave := range r.Tick.Waves() {
		for j, system := range wave {
			number, timing := "", r.SystemTiming(system.ID)
			if j == 0 {
				number = strconv.Itoa(i + 1)
			}
			timingRow(number, system.Name, timing)
			if i%2 == 0 {
				imgui.TableSetBgColor(imgui.TableBgTargetRowBg0, kit.ColorRaised.Alpha(0.6))
			}
			at, share := imgui.CursorScreenPos(), min(float32(timing.Mean)/float32(max(whole.Mean, 1)), 1)
			kit.Fill(at.Add(kit.V(0, kit.Px(3))), at.Add(kit.V(max(share*imgui.ContentRegionAvail().X, 1), imgui.FontSize()-kit.Px(2))), kit.ColorAccent)
			imgui.SameLine()
			imgui.PushIDInt(int32(system.ID))
			imgui.SelectableBoolV("", false, imgui.SelectableFlagsSpanAllColumns|imgui.SelectableFlagsDisabled, imgui.Vec2{})
			kit.Tooltip(access(system.System))
			imgui.PopID()
		}
	}
}

// timingRow leaves the cursor in the row's last column.
func timingRow(wave, name string, timing play.Timing) {
	imgui.TableNextRow()
	imgui.TableNextColumn()
	kit.Dim(wave)
	imgui.TableNextColumn()
	kit.Text(kit.OneLine(name))
	rightAligned(kit.ColorText, milliseconds(timing.Mean))
	rightAligned(kit.ColorDim, milliseconds(timing.Peak))
	imgui.TableNextColumn()
}

func access(system engine.System) string {
	if system.Exclusive {
		return "Runs alone, and may create and destroy entities."
	}
	names := func(resources []engine.Resource) string {
		list := []string{}
		for _, resource := range resources {
			list = append(list, resource.Name())
		}
		if len(list) == 0 {
			return "nothing"
		}
		return strings.Join(list, ", ")
	}
	return "Reads " + names(system.Reads) + "\nWrites " + names(system.Writes)
}

func drawCounts(s *sim.Sim) {
	if !imgui.BeginTableV("tiers", 4, imgui.TableFlagsPadOuterX, imgui.Vec2{}, 0) {
		return
	}
	imgui.TableNextColumn()
	for tier, c := range play.TierColors {
		rightAligned(kit.Color(c.R)<<16|kit.Color(c.G)<<8|kit.Color(c.B), kit.Title(sim.Tier(tier).String()))
	}
	for kind := range sim.KindStatic {
		if len(s.OfKind(kind)) == 0 {
			continue
		}
		imgui.TableNextColumn()
		kit.Text(kit.Title(kind.String()))
		for tier := range play.TierColors {
			rightAligned(kit.ColorText, kit.Thousands(s.Count(kind, sim.Tier(tier))))
		}
	}
	imgui.EndTable()
	kit.Dim(kit.Count(len(s.OfKind(sim.KindStatic)), "static body", "static bodies") + ", " + kit.Count(len(s.OfKind(sim.KindTrigger)), "trigger", "triggers"))
}
