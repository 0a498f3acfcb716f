/* Plays the scene on standard input at 60 frames a second, and prints the median time, in
 * nanoseconds, to advance it, take its events and sample its camera. */
#include <cine/cine.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static double nanoseconds(void) {
  struct timespec now;
  return timespec_get(&now, TIME_UTC) == 0 ? 0 : (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

static double time_a_frame(cine_player* player) {
  cine_event event = {.size = sizeof event};
  cine_camera camera;
  int frames = 0;
  cine_player_reset(player);
  cine_player_start(player, NULL);
  const double began = nanoseconds();
  for (bool has_ended = false; !has_ended; ++frames) {
    cine_player_advance(player, CINE_SECOND / 60);
    while (cine_player_next(player, &event)) has_ended = event.kind == CINE_EVENT_END;
    if (!cine_player_pose(player, &camera)) return -1;
  }
  return (nanoseconds() - began) / frames;
}

static int compare(const void* one, const void* other) {
  const double difference = *(const double*)one - *(const double*)other;
  return (difference > 0) - (difference < 0);
}

int main(void) {
  enum { ROUNDS = 201 };
  static char bytes[1 << 20];
  static char memory[1 << 12];
  const cine_pack* pack = NULL;
  cine_player* player = NULL;
  if (cine_pack_open(bytes, fread(bytes, 1, sizeof bytes, stdin), &pack) != CINE_OK ||
      cine_player_create(memory, sizeof memory, cine_pack_asset(pack, 0), NULL, &player) !=
          CINE_OK) {
    return 1;
  }
  double taken[ROUNDS];
  for (int round = 0; round < ROUNDS; ++round) taken[round] = time_a_frame(player);
  qsort(taken, ROUNDS, sizeof *taken, compare);
  printf("%.1f\n", taken[ROUNDS / 2]);
  return taken[0] > 0 ? 0 : 1;
}
