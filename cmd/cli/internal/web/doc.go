// Package web is the server behind "sudokugnn serve": one embedded page, and
// the calls of package api as endpoints, for the page and for other clients.
// The folder worker has what makes a static site of the same page.
//
// A request passes the guard (guard.go), which keeps other sites out, and then
// the gate (gate.go), which bounds how many work at once and for how long.
// Whatever is turned down gets a 4xx or 503 status and {"error": "why"}. A bad
// puzzle is not turned down: it is answered, with the status "invalid".
package web
