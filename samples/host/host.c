/* A game in miniature: it plays one asset of a .cine file at 30 frames a second and prints what a
 * real game would show. Build it with:
 *
 *     cc -I runtime/include samples/host/host.c build/libcine_runtime.a -lm
 */
#include <cine/cine.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { MOST_CAST = 16 };

typedef struct {
  cine_transform cast[MOST_CAST];
  uint32_t cast_size;
} Game;

/* The player asks where its cast stands whenever a shot or a walk needs to know. */
static bool locate(void* user, const cine_who* who, cine_time time, cine_transform* stance) {
  const Game* game = user;
  (void)time;
  if (who->index >= game->cast_size) return false;
  *stance = game->cast[who->index];
  return true;
}

/* The game moves its own characters, and says when one has arrived. */
static void move_cast(Game* game, cine_player* player, cine_time elapsed) {
  for (uint32_t member = 0; member < game->cast_size; ++member) {
    cine_orders orders = {.size = sizeof orders};
    cine_player_orders(player, member, &orders);
    if (orders.token == 0) continue;
    cine_vec3* at = &game->cast[member].position;
    const double dx = orders.walk.position.x - at->x;
    const double dz = orders.walk.position.z - at->z;
    const double distance = sqrt(dx * dx + dz * dz);
    const double step = fmin(orders.walk.pace * cine_to_seconds(elapsed), distance);
    if (distance > 0)
      *at = (cine_vec3){at->x + dx * step / distance, at->y, at->z + dz * step / distance};
    if (distance - step <= orders.walk.radius) cine_player_finish(player, orders.token);
  }
}

static void choose_first_offered(cine_player* player) {
  uint32_t index = 0;
  while (cine_player_choose(player, index) == CINE_ERROR_NOT_FOUND) ++index;
}

static void tell(const cine_event* event, const char* what, const char* detail) {
  printf("%7.3f  %s %s\n", cine_to_seconds(event->time), what, detail != NULL ? detail : "");
}

static void handle(Game* game, cine_player* player, const cine_event* event) {
  switch (event->kind) {
    case CINE_EVENT_SAY:
    case CINE_EVENT_LINE: tell(event, "line:", event->as.line.text); break;
    case CINE_EVENT_LINE_COMPLETE: cine_player_press(player); break; /* A very quick reader. */
    case CINE_EVENT_CHOICE: choose_first_offered(player); break;
    case CINE_EVENT_CHOSEN: tell(event, "chose:", event->as.chosen.text); break;
    case CINE_EVENT_WALK: tell(event, "walk:", event->who.id); break;
    case CINE_EVENT_TASK_ENDED: tell(event, "task over:", event->who.id); break;
    case CINE_EVENT_AWAIT: cine_player_finish(player, event->token); break;
    case CINE_EVENT_SHOT: tell(event, "shot:", event->name); break;
    case CINE_EVENT_SOUND: tell(event, "sound:", event->as.sound.name); break;
    case CINE_EVENT_FLAG:
    case CINE_EVENT_ADD: tell(event, "store flag:", event->as.flag.name); break;
    case CINE_EVENT_STEP: move_cast(game, player, event->as.step.by); break; /* Only in a skip. */
    case CINE_EVENT_GO: tell(event, "go to:", event->as.go.scene); break;
    case CINE_EVENT_END: tell(event, "the", "end"); break;
    default: break;
  }
}

static int play(const cine_asset* asset) {
  static unsigned char memory[4096];
  Game game = {0};
  cine_member_info member = {.size = sizeof member};
  while (game.cast_size < MOST_CAST &&
         cine_asset_member(asset, game.cast_size, &member) == CINE_OK) {
    game.cast[game.cast_size++] = member.start;
  }
  const cine_world world = {.size = sizeof world, .user = &game, .locate = locate};
  cine_player* player = NULL;
  cine_status status = cine_player_create(memory, sizeof memory, asset, &world, &player);
  if (status == CINE_OK) status = cine_player_start(player, NULL);
  if (status != CINE_OK) return status;

  const cine_time frame_time = CINE_SECOND / 30;
  long frames_with_camera = 0;
  while (cine_player_state(player) != CINE_STATE_DONE) {
    cine_event event = {.size = sizeof event};
    cine_frame frame = {.size = sizeof frame};
    cine_player_advance(player, frame_time);
    while (cine_player_next(player, &event)) handle(&game, player, &event);
    move_cast(&game, player, frame_time);
    cine_player_frame(player, &frame);
    if (frame.has_camera) ++frames_with_camera; /* Draw from frame.camera here. */
  }
  printf("%ld frames showed the piece's camera\n", frames_with_camera);
  return CINE_OK;
}

int main(int count, char** arguments) {
  static unsigned char bytes[1 << 20];
  FILE* file = count == 3 ? fopen(arguments[1], "rb") : NULL;
  if (file == NULL) {
    puts("usage: host FILE.cine ASSET");
    return EXIT_FAILURE;
  }
  const size_t size = fread(bytes, 1, sizeof bytes, file);
  (void)fclose(file);

  const cine_pack* pack = NULL;
  cine_status status = cine_pack_open(bytes, size, &pack);
  const cine_asset* asset = cine_pack_find(pack, arguments[2]);
  if (status == CINE_OK) status = asset != NULL ? play(asset) : CINE_ERROR_NOT_FOUND;
  if (status != CINE_OK) puts(cine_status_text(status));
  return status == CINE_OK ? EXIT_SUCCESS : EXIT_FAILURE;
}
