package web

import (
	"net/http"
	"net/netip"
	"net/url"
	"strings"
)

var securityHeaders = [...][2]string{
	{"Content-Security-Policy", "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
		"base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"},
	{"Cross-Origin-Resource-Policy", "same-origin"},
	{"Referrer-Policy", "same-origin"},
	{"X-Content-Type-Options", "nosniff"},
	{"Cache-Control", "no-store"},
}

// guard refuses requests from other sites' pages. Those may only link to ours.
//
// A site can also point its own name at 127.0.0.1, and so become our origin
// (DNS rebinding). A server on loopback therefore answers to no such name. One
// that is open to a network cannot know the names by which it is reached.
func guard(next http.Handler, loopback bool) http.Handler {
	origins := http.NewCrossOriginProtection()
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		for _, header := range securityHeaders {
			w.Header().Set(header[0], header[1])
		}
		// The standard check lets every GET through, so it is shown a POST.
		foreign := origins.Check(&http.Request{Method: http.MethodPost, Host: r.Host, Header: r.Header, URL: r.URL}) != nil
		switch {
		case loopback && canBeRebound(r.Host):
			refuse(w, refusef(http.StatusForbidden, "this server answers to localhost or its IP address, not to %q", r.Host))
		case foreign && (r.Method != http.MethodGet || r.URL.Path != "/"):
			refuse(w, refusef(http.StatusForbidden, "requests from other sites' pages are refused"))
		default:
			next.ServeHTTP(w, r)
		}
	})
}

// canBeRebound reports whether a stranger's DNS may decide where host leads.
func canBeRebound(host string) bool {
	name := strings.TrimSuffix(strings.ToLower((&url.URL{Host: host}).Hostname()), ".")
	_, notAddress := netip.ParseAddr(name)
	return notAddress != nil && name != "" && name != "localhost" && !strings.HasSuffix(name, ".localhost")
}
