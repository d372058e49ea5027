// Package sysfonts finds the installed fonts for scripts that the built-in font lacks.
package sysfonts

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/image/font/sfnt"
)

// fallbackFonts names, for each group of scripts, the usual fonts of Linux, Windows and macOS, best first.
var fallbackFonts = [][]string{
	{"dejavusans.ttf", "notosans-regular.ttf", "segoeui.ttf", "arial unicode.ttf"},
	{"notosanscjk-regular.ttc", "notosanscjksc-regular.otf", "sourcehansans-regular.ttc", "wqy-microhei.ttc",
		"droidsansfallbackfull.ttf", "msyh.ttc", "hiragino sans gb.ttc"},
	{"nanumgothic.ttf", "malgun.ttf", "applesdgothicneo.ttc"},
	{"notosansarabic-regular.ttf", "notonaskharabic-regular.ttf"},
	{"notosanshebrew-regular.ttf"},
	{"notosansthai-regular.ttf", "loma.ttf", "leelawui.ttf", "thonburi.ttc"},
	{"notosansdevanagari-regular.ttf", "lohit-devanagari.ttf", "nirmala.ttf"},
	{"notosanssymbols2-regular.ttf", "symbola.ttf", "seguisym.ttf"},
}

// Read reads the installed fonts that cover scripts which the built-in one lacks.
func Read() [][]byte {
	dirs := []string{"/usr/share/fonts", "/usr/local/share/fonts", "/System/Library/Fonts", "/Library/Fonts"}
	if windows := os.Getenv("WINDIR"); windows != "" {
		dirs = []string{filepath.Join(windows, "Fonts")}
	}
	if home, err := os.UserHomeDir(); err == nil {
		dirs = append(dirs, filepath.Join(home, ".local", "share", "fonts"), filepath.Join(home, ".fonts"))
	}
	return readFallbacks(dirs)
}

func readFallbacks(dirs []string) [][]byte {
	installed := map[string]string{}
	for _, dir := range dirs {
		// A folder that cannot be read just has no fonts.
		_ = filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() {
				installed[strings.ToLower(entry.Name())] = path
			}
			return nil
		})
	}
	var fonts [][]byte
	for _, choices := range fallbackFonts {
		for _, name := range choices {
			if data, err := os.ReadFile(installed[name]); err == nil && isFont(data) {
				fonts = append(fonts, data)
				break
			}
		}
	}
	return fonts
}

// isFont screens out damaged files, which ImGui's reader does not check for.
func isFont(data []byte) bool {
	collection, err := sfnt.ParseCollection(data)
	if err != nil {
		return false
	}
	_, err = collection.Font(0)
	return err == nil
}
