/* A game written against the first released headers. Never edit it to make it build or pass.
 *
 *     host PACK ASSET [save|restore FRAME SNAPSHOT DIRECTORS_SNAPSHOT]
 *
 * It plays the asset at ten frames a second, and begins each line of its log with the frame. It
 * keeps no state of its own, so a play that is restored logs the rest of what a whole one does. */
#include <cine/director.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct file {
  char bytes[1 << 16];
  size_t size;
} file;

static const cine_time frame_time = CINE_SECOND / 10;
static const cine_asset* asset;
static cine_player* player;
static cine_director* director;
static int frame_number;

static void require(cine_status status) {
  if (status == CINE_OK) return;
  (void)fprintf(stderr, "%s\n", cine_status_text(status));
  exit(1);
}

static void load(const char* path, file* into) {
  FILE* stream = fopen(path, "rb");
  if (stream == NULL) require(CINE_ERROR_NOT_FOUND);
  into->size = fread(into->bytes, 1, sizeof into->bytes, stream);
  (void)fclose(stream);
}

static void store(const char* path, const file* from) {
  FILE* stream = fopen(path, "wb");
  if (stream == NULL) require(CINE_ERROR_NOT_FOUND);
  (void)fwrite(from->bytes, 1, from->size, stream);
  (void)fclose(stream);
}

static void begin(const char* what) {
  printf("\n%d %s", frame_number, what);
}

static void text(const char* words) {
  printf(" %s", words != NULL ? words : "-");
}

static void number(double value) {
  printf(" %.10g", (double)(long long)(value * 10000) / 10000);
}

static void seconds(cine_time time) {
  number(time == CINE_NEVER ? -1 : cine_to_seconds(time));
}

static void point(cine_vec3 at) {
  number(at.x);
  number(at.y);
  number(at.z);
}

/* A quaternion and its negative are one rotation, so this logs where +Z goes and how +X tilts. */
static void turn(cine_quat q) {
  point((cine_vec3){2 * (q.x * q.z + q.w * q.y), 2 * (q.y * q.z - q.w * q.x),
                    1 - 2 * (q.x * q.x + q.y * q.y)});
  number(2 * (q.x * q.y + q.w * q.z));
}

static void camera(const char* whose, const cine_camera* pose) {
  begin(whose);
  point(pose->position);
  turn(pose->rotation);
  number(pose->fov);
}

static void values(cine_values list) {
  for (uint32_t index = 0; index < list.count; ++index) {
    cine_value value = {.size = sizeof value};
    require(cine_asset_value(asset, list, index, &value));
    text(value.name);
    number(value.kind);
    if (value.kind == CINE_VALUE_TEXT) text(value.text);
    if (value.kind == CINE_VALUE_BOOL || value.kind == CINE_VALUE_NUMBER) number(value.number);
    if (value.kind == CINE_VALUE_TARGET) text(value.target.name);
  }
}

static void log_asset(void) {
  cine_asset_info info = {.size = sizeof info};
  require(cine_asset_describe(asset, &info));
  printf("0 asset %s %d %d", info.id, (int)info.kind, (int)info.starts_itself);
  text(info.style);
  seconds(info.shortest);
  seconds(info.longest);
  seconds(info.longest_once);
  for (uint32_t index = 0; index < info.members; ++index) {
    cine_member_info member = {.size = sizeof member};
    require(cine_asset_member(asset, index, &member));
    begin("member");
    text(member.id), text(member.name), text(member.kind), text(member.skin);
    text(member.portrait), text(member.voice);
    point((cine_vec3){member.color.r, member.color.g, member.color.b}), number(member.color.a);
    point(member.start.position), turn(member.start.rotation), values(member.equipment);
  }
}

static void log_details(const cine_event* e) {
  switch (e->kind) {
    case CINE_EVENT_TASK_ENDED: number(e->as.task_ended.outcome); break;
    case CINE_EVENT_WALK:
      point(e->as.walk.position), number(e->as.walk.radius), number(e->as.walk.pace);
      text(e->as.walk.gear), seconds(e->limit);
      break;
    case CINE_EVENT_AWAIT: text(e->as.awaited.name), values(e->as.awaited.sets); break;
    case CINE_EVENT_STAGING: text(e->as.staging.partner.id); break;
    case CINE_EVENT_CUSTOM: text(e->as.custom.kind), values(e->as.custom.fields); break;
    case CINE_EVENT_PLAY:
      text(e->as.clip.name), number(e->as.clip.rate), number(e->as.clip.holds);
      break;
    case CINE_EVENT_GESTURE:
    case CINE_EVENT_ANIMATE: text(e->as.clip.name); break;
    case CINE_EVENT_FACE:
    case CINE_EVENT_PREPARE: number(e->as.place.target.kind), point(e->as.place.position); break;
    case CINE_EVENT_ACT:
      text(e->as.act.pose), text(e->as.act.action), text(e->as.act.item_usage);
      number(e->as.act.head_yaw), number(e->as.act.head_pitch), values(e->as.act.equipment);
      break;
    case CINE_EVENT_SAY:
    case CINE_EVENT_LINE:
      text(e->as.line.key), text(e->as.line.audio), text(e->as.line.text);
      break;
    case CINE_EVENT_BLIP: number(e->as.blip.pitch), number(e->as.blip.shown_bytes); break;
    case CINE_EVENT_CHOICE: text(e->as.choice.key), text(e->as.choice.prompt); break;
    case CINE_EVENT_CHOSEN: text(e->as.chosen.key), text(e->as.chosen.text); break;
    case CINE_EVENT_SOUND:
      text(e->as.sound.name), point(e->as.sound.position);
      number(e->as.sound.volume), number(e->as.sound.pitch);
      break;
    case CINE_EVENT_PARTICLE:
      text(e->as.particle.type), number(e->as.particle.count);
      point(e->as.particle.offset), number(e->as.particle.speed);
      break;
    case CINE_EVENT_MUSIC:
    case CINE_EVENT_VFX:
    case CINE_EVENT_SCRIPT:
    case CINE_EVENT_SIGNAL:
    case CINE_EVENT_TRACK_ENDED:
    case CINE_EVENT_POINT_OF_INTEREST: text(e->as.named.name), text(e->as.named.arg); break;
    case CINE_EVENT_FLAG:
    case CINE_EVENT_ADD: text(e->as.flag.name), number(e->as.flag.value); break;
    case CINE_EVENT_GO:
      text(e->as.go.scene), values(e->as.go.arrive), values(e->as.go.kinds);
      break;
    default: break;
  }
}

static bool is_released(cine_event_kind kind) {
  static const int last_of_ten[] = {6, 13, 24, 35, 45, 59, 61, 71};
  return kind > 0 && kind < 80 && kind <= last_of_ten[kind / 10];
}

static void log_event(const cine_event* event) {
  if (!is_released(event->kind)) return;
  begin("event");
  number(event->kind), seconds(event->time), text(event->who.id);
  log_details(event);
}

static void log_frame(const cine_frame* frame) {
  cine_output output = {.size = sizeof output};
  cine_transform stance;
  begin("frame");
  number(frame->fade), number(frame->bars), text(frame->music);
  if (frame->has_line) number(frame->line.shown);
  if (frame->has_camera) camera("shot", &frame->camera);
  for (uint32_t member = 0; cine_player_actor(player, member, &stance); ++member)
    begin("actor"), point(stance.position), turn(stance.rotation);
  if (!cine_director_output(director, &output)) return;
  camera("view", &output.camera);
  number(output.near_plane), number(output.far_plane);
  number(output.focus), number(output.ortho_size);
}

/* Ann walks along +X, through both of the rig's volumes. */
static bool locate(void* user, const cine_who* who, cine_time time, cine_transform* stance) {
  (void)user;
  *stance = (cine_transform){{4, 0, 2}, {0, 0, 0, 1}};
  if (strcmp(who->id, "ship") == 0) stance->position.x = 34;
  if (strcmp(who->id, "Ann") == 0 || strcmp(who->id, "ann") == 0)
    stance->position = (cine_vec3){4 * cine_to_seconds(time), 0, 0};
  return true;
}

/* Once a second, it presses or takes the first option. It leaves a loop after three seconds. */
static void answer(void) {
  if (frame_number % 10 != 0) return;
  if (cine_player_state(player) == CINE_STATE_AWAITING_PRESS) require(cine_player_press(player));
  if (cine_player_state(player) != CINE_STATE_AWAITING_CHOICE) return;
  if (frame_number > 30 && cine_player_choose(player, 1) == CINE_OK) return;
  if (cine_player_choose(player, 0) != CINE_OK) require(cine_player_choose(player, 2));
}

static void steer(void) {
  const cine_impulse landing = {
      .size = sizeof landing, .kind = CINE_IMPULSE_LANDING, .strength = 9};
  if (frame_number == 1) require(cine_director_release_view(director, "plan", CINE_SECOND));
  if (frame_number == 12) require(cine_director_look(director, 20, -10));
  if (frame_number == 14) require(cine_director_look_at(director, "statue"));
  if (frame_number != 16) return;
  require(cine_director_add_trauma(director, 0.75));
  require(cine_director_add_recoil(director, 5, 2));
  require(cine_director_impulse(director, &landing));
  require(cine_director_set_zoomed(director, true));
  require(cine_director_set_lean(director, 0.5));
  require(cine_director_weigh_modifier(director, "trail", 0.5));
}

static void play_frame(void) {
  cine_event event = {.size = sizeof event};
  cine_frame frame = {.size = sizeof frame};
  answer();
  steer();
  require(cine_player_advance(player, frame_time));
  while (cine_player_next(player, &event)) {
    log_event(&event);
    cine_director_follow(director, &event);
  }
  require(cine_player_frame(player, &frame));
  require(cine_director_sequence(director, frame.has_camera ? &frame.camera : NULL));
  require(cine_director_advance(director, frame_time));
  while (cine_director_next(director, &event)) log_event(&event);
  if (frame_number % 5 == 4) log_frame(&frame);
}

static void save(char** paths) {
  static file saved;
  require(cine_player_save(player, saved.bytes, sizeof saved.bytes, &saved.size));
  store(paths[0], &saved);
  require(cine_director_save(director, saved.bytes, sizeof saved.bytes, &saved.size));
  store(paths[1], &saved);
}

static void restore(char** paths) {
  static file saved;
  cine_restored restored = {.size = sizeof restored};
  load(paths[0], &saved);
  require(cine_player_restore(player, saved.bytes, saved.size, &restored));
  if (!restored.exact) begin("the player is not exact");
  load(paths[1], &saved);
  require(cine_director_restore(director, saved.bytes, saved.size, &asset, 1, &restored));
  if (!restored.exact) begin("the director is not exact");
}

static void create(const char* path, const char* id) {
  static file baked;
  const cine_world world = {.size = sizeof world, .locate = locate};
  const cine_pack* pack = NULL;
  static char players_memory[1 << 20];
  static char directors_memory[1 << 20];
  load(path, &baked);
  require(cine_pack_open(baked.bytes, baked.size, &pack));
  asset = cine_pack_find(pack, id);
  require(cine_player_create(players_memory, sizeof players_memory, asset, &world, &player));
  require(cine_director_create(directors_memory, sizeof directors_memory,
                               cine_pack_find(pack, "rig"), 8, &world, &director));
}

int main(int count, char** words) {
  if (count != 3 && count != 7) return 2;
  const int snapshot_frame = count == 7 ? (int)strtol(words[4], NULL, 10) : -1;
  const bool restores = count == 7 && strcmp(words[3], "restore") == 0;
  create(words[1], words[2]);
  if (restores) {
    frame_number = snapshot_frame;
    restore(words + 5);
  } else {
    log_asset();
    if (cine_player_state(player) == CINE_STATE_IDLE) require(cine_player_start(player, NULL));
  }
  for (; cine_player_state(player) != CINE_STATE_DONE && frame_number < 300; ++frame_number) {
    if (!restores && frame_number == snapshot_frame) save(words + 5);
    play_frame();
  }
  printf("\n");
  return 0;
}
