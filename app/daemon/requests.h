/* The control socket's requests: carries each out, and answers once its outcome is on display. */
#pragma once

struct daemon;

/* Opens the socket, and keeps trying if it can't. */
struct requests *requests_create(struct daemon *daemon);
/* To those who are reading `vitrine events`. `display` may be NULL. */
void requests_publish(struct requests *requests, const char *display, const char *line);
/* After the daemon's screens and reloader, which complete the requests that are under way. */
void requests_destroy(struct requests *requests);
