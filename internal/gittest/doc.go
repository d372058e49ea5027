// Package gittest has only tests, which run the program's scene commands as a user and git do.
package gittest
