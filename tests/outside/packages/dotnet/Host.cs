using System.Reflection;
using System.Text.Json;
using Cine;

/// <summary>Plays one asset as `cine play --walks instant --fps 4` does, and prints what host.mjs does.</summary>
static class Host
{
    public static void Play(string file, string id, string rig, string list)
    {
        var choices = new Queue<uint>(list.Split(',', StringSplitOptions.RemoveEmptyEntries).Select(uint.Parse));
        using var pack = new Pack(File.ReadAllBytes(file));
        using var world = new World();
        using var store = new Store(pack);
        using var player = new Player(pack[id], world, store);
        using var director = rig != "" ? new Director(pack[rig], world) : null;
        player.Start();
        for (Flicks nextFrame = default; ;)
        {
            while (director?.Next() is { } own) Print(own);
            while (player.Next() is { } played) Handle(played, player, director, choices);
            if (player.State == PlayerState.Done) break;
            if (player.Time == nextFrame)
            {
                Print(player.Frame(), "kind", "frame");
                nextFrame += Flicks.FromSeconds(0.25);
            }
            Flicks step = new[] { nextFrame - player.Time, player.Due - player.Time, director?.QuietFor ?? Flicks.Never }.Min();
            director?.Advance(step);
            player.Advance(step);
        }
    }

    static void Handle(PlayEvent played, Player player, Director director, Queue<uint> choices)
    {
        uint options = played.Kind is EventKind.Choice or EventKind.EmptyChoice ? played.Choice.Options : 0;
        Print(played, "options", Enumerable.Range(0, (int)options).Select(index => Plain(player.Option((uint)index))));
        director?.Follow(played);
        if (played.Kind == EventKind.LineComplete) player.Press();
        else if (played.Kind == EventKind.Choice) player.Choose(choices.Dequeue());
        else if (played.Token != 0 && played.Kind != EventKind.TaskEnded) player.Finish(played.Token);
    }

    static void Print(object value, string name = "", object added = null)
    {
        var row = (Dictionary<string, object>)Plain(value);
        row[name] = added;
        Console.WriteLine(JsonSerializer.Serialize(row));
    }

    static object Plain(object value) => value switch
    {
        Utf8Text text => text.IsNull ? null : text.ToString(),
        Flicks time => time.Seconds,
        Enum word => JsonNamingPolicy.SnakeCaseLower.ConvertName(word.ToString()),
        Asset => null,
        _ => value.GetType().IsPrimitive ? value : MembersOf(value),
    };

    static Dictionary<string, object> MembersOf(object value)
    {
        var members = new Dictionary<string, object>();
        void Add(string name, object member) => members[JsonNamingPolicy.CamelCase.ConvertName(name)] = Plain(member);
        foreach (var field in value.GetType().GetFields(BindingFlags.Public | BindingFlags.Instance)) Add(field.Name, field.GetValue(value));
        foreach (var property in value.GetType().GetProperties())
        {
            try
            {
                Add(property.Name, property.GetValue(value));
            }
            catch (TargetInvocationException failure) when (failure.InnerException is InvalidOperationException)
            {
                // These are the details of another kind of event.
            }
        }
        return members;
    }
}
