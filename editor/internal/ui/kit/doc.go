// Package kit is what the editor's panels are written with: the panel contract,
// the theme, fonts and icons, and widgets that are safe for a user's text.
//
// ImGui treats % in Text and SetTooltip as a format and ## in a label as an id.
// Show anything that a user typed with [Text], [Tooltip] or [Label].
//
// Sizes are given at 100% scale and multiplied with [Px].
package kit
