package kit

import (
	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/google/uuid"
)

const (
	assetPayload  = "asset"
	entityPayload = "entity"
)

// DragAsset makes the last item a source for dragging an asset, given by its path in the project.
// It reports whether the drag is under way.
func DragAsset(path string, icon Icon, caption string) bool {
	return dragSource(assetPayload, []byte(path), icon.Label(caption))
}

// DragEntity makes the last item a source for dragging an entity.
// When that entity is selected, a target may take it to stand for the whole selection.
func DragEntity(id uuid.UUID, icon Icon, caption string) bool {
	return dragSource(entityPayload, id[:], icon.Label(caption))
}

// DraggedAsset returns the path of the asset that is being dragged, wherever the pointer is.
func DraggedAsset() (path string, ok bool) {
	data, ok := dragged(assetPayload)
	return string(data), ok
}

// DraggedEntity returns the entity that is being dragged, wherever the pointer is.
func DraggedEntity() (id uuid.UUID, ok bool) {
	data, ok := dragged(entityPayload)
	copy(id[:], data)
	return id, ok
}

// DropTarget makes the last item take whatever is being dragged; call it after [DraggedAsset] or
// [DraggedEntity] has shown that the item wants it. over is true while the pointer is on the item,
// and dropped in the frame of release. With outline, the item is framed while the pointer is on it.
func DropTarget(outline bool) (over, dropped bool) {
	if !imgui.BeginDragDropTarget() {
		return false, false
	}
	defer imgui.EndDragDropTarget()
	for _, kind := range []string{assetPayload, entityPayload} {
		payload := imgui.AcceptDragDropPayloadV(kind, imgui.DragDropFlagsAcceptPeekOnly)
		if payload.CData == nil {
			continue
		}
		if outline {
			imgui.WindowDrawList().AddRectV(imgui.ItemRectMin(), imgui.ItemRectMax(), ColorAccent.U32(), Px(4), 0, Px(1.5))
		}
		// ImGui would not deliver what arrives and is let go within one slow frame.
		return true, imgui.IsMouseReleased(imgui.MouseButtonLeft) && !FocusLost()
	}
	return false, false
}

func dragSource(kind string, data []byte, caption string) bool {
	if len(data) == 0 || !imgui.IsItemActive() {
		return false
	}
	imgui.PushStyleVarVec2(imgui.StyleVarWindowPadding, V(Px(8), Px(6)))
	dragging := imgui.BeginDragDropSource()
	if dragging {
		block := imgui.MemAlloc(uint64(len(data)))
		copy(Bytes(block, len(data)), data)
		imgui.SetDragDropPayloadV(kind, block, uint64(len(data)), imgui.CondOnce)
		imgui.MemFree(block)
		Text(OneLine(caption))
		imgui.EndDragDropSource()
	}
	imgui.PopStyleVar()
	return dragging
}

func dragged(kind string) ([]byte, bool) {
	payload := imgui.DragDropPayload()
	if payload.CData == nil || !payload.IsDataType(kind) {
		return nil, false
	}
	return Bytes(payload.Data(), int(payload.DataSize())), true
}
