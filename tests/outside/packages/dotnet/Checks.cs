using System.Numerics;
using System.Runtime.CompilerServices;
using Cine;

/// <summary>Prints each expectation that fails.</summary>
static class Checks
{
    static readonly byte[] Bytes = File.ReadAllBytes("ferry.cine");

    public static void Run()
    {
        WrongCallsThrow();
        HandlesAreDisposedInAnyOrder();
        StoriesAreSavedAndRestored();
        TheWorldIsAskedAndTold();
        FramesMakeNoGarbage();
        TheEnginesSeeTheSamePicture();
    }

    static void Expect(bool holds, [CallerArgumentExpression(nameof(holds))] string what = "")
    {
        if (!holds) Console.WriteLine(what);
    }

    static Exception Thrown(Action call)
    {
        try
        {
            call();
            return null;
        }
        catch (Exception failure)
        {
            return failure;
        }
    }

    static Stance Standing(double x, double z) => new() { Position = new Vec3 { X = x, Z = z }, Rotation = new Quat { W = 1 } };

    static void Play(Player player, double seconds)
    {
        player.Advance(Flicks.FromSeconds(seconds));
        while (player.Next() != null) continue;
    }

    static void WrongCallsThrow()
    {
        Expect(Thrown(() => new Pack(Bytes.AsSpan(0, 500)).Dispose()) is CineException { Status: Status.Damaged });
        using var pack = new Pack(Bytes);
        using var player = new Player(pack["dialogue/ferry"]);
        Expect(pack.Find("nothing") == null);
        Expect(Thrown(() => player.Start("no_such_entry")) is CineException { Status: Status.NotFound });
        Expect(!player.Press());
        player.Start();
        Expect(Thrown(() => _ = player.Next().Value.Line) is InvalidOperationException);
    }

    static void HandlesAreDisposedInAnyOrder()
    {
        var pack = new Pack(Bytes);
        Asset asset = pack["harbour"];
        var player = new Player(asset);
        pack.Dispose();
        Expect(Thrown(() => _ = pack.Count) is ObjectDisposedException);
        player.Start();
        Play(player, 99);
        Expect(player.State == PlayerState.Done);
        player.Dispose();
        player.Dispose();
        using var reloaded = new Pack(Bytes);
        Expect(Thrown(() => asset.Describe()) is ObjectDisposedException);
    }

    static void StoriesAreSavedAndRestored()
    {
        using var pack = new Pack(Bytes);
        using var other = new Pack(File.ReadAllBytes("story.cine"));
        using Store store = new(pack), loaded = new(pack), foreign = new(other);
        store.Set("traveller", "Zoë 🧭");
        store.Set("coins", 7);
        Expect(loaded.Restore(store.Save()).Length == 0);
        Expect(loaded.Get("traveller").Value.Text.Is("Zoë 🧭") && loaded.Get("coins").Value.Number == 7);
        Expect(foreign.Restore(store.Save()).Contains("traveller"));
        using Player first = new(pack["dialogue/crossing"]), second = new(pack["dialogue/crossing"]);
        first.Start();
        Play(first, 0.5);
        Expect(second.Restore(first.Save()).IsExact && second.Frame().Line.Shown == first.Frame().Line.Shown);
        Expect(pack["cutscenes/boarding"].Needs().Any(need => need.Kind == NeedKind.Music && need.Name.Is("harbour")));
        Expect(new CommandDetails { Text = Utf8Text.Intern("give \"old key\" 2") }.Words() is ["give", "old key", "2"]);
    }

    static void TheWorldIsAskedAndTold()
    {
        using var pack = new Pack(Bytes);
        using var world = new World(ground: (x, z, time) => 40, sweep: (from, to, radius, time) => from.Y > 0 && to.Y > 0 ? 0.5 : 1);
        using var player = new Player(pack["cutscenes/boarding"], world);
        world.Remove("osk");
        Expect(Thrown(() => player.Start()) is CineException { Status: Status.CastMissing });
        world.Place("osk", Standing(7, 9));
        GC.Collect();
        player.Start();
        Play(player, 0);
        Expect(player.Frame().Camera.Position.Y == 43);

        using Director director = new(pack["cameras/harbour.rig"], world), other = new(pack["cameras/harbour.rig"]);
        world.Place("a", Standing(0, 0));
        world.Place("b", Standing(2, 0));
        Expect(director.Candidates(Who.Named("a"), Who.Named("b")).All(candidate => !candidate.Valid));
        director.Request(CameraRequest.For("horizon"));
        Expect(other.Restore(director.Save()) && other.Describe().View.Is("horizon"));

        using var broken = new World(ground: (x, z, time) => throw new TimeoutException());
        using var failing = new Player(pack["cutscenes/boarding"], broken);
        failing.Start();
        Expect(Thrown(() => Play(failing, 0)) is TimeoutException);
    }

    static void FramesMakeNoGarbage()
    {
        using var pack = new Pack(Bytes);
        using var world = new World(ground: (x, z, time) => 0, sweep: (from, to, radius, time) => 1);
        using var director = new Director(pack["cameras/harbour.rig"], world);
        foreach (string id in new[] { "harbour", "cutscenes/boarding", "dialogue/ferry", "story/Tavern" })
        {
            using var player = new Player(pack[id], world);
            // The first play makes what is kept: the entry of the world, and the stubs of the calls.
            GarbageOfPlay(player, director, world);
            player.Reset();
            long garbage = GarbageOfPlay(player, director, world);
            Expect(garbage == 0, $"{id} made {garbage} bytes of garbage");
        }
    }

    static long GarbageOfPlay(Player player, Director director, World world)
    {
        Span<char> label = stackalloc char[256];
        Flicks step = Flicks.FromSeconds(1.0 / 60);
        long before = GC.GetAllocatedBytesForCurrentThread();
        player.Start();
        while (player.State != PlayerState.Done)
        {
            world.Place("osk", Standing(7, 9));
            director.Advance(step);
            player.Advance(step);
            while (player.Next() is { } played)
            {
                director.Follow(played);
                if (played.Kind == EventKind.LineComplete) player.Press();
                for (uint option = played.Kind == EventKind.Choice ? played.Choice.Options : 0; option > 0 && !player.Choose(option - 1);) option--;
            }
            Frame frame = player.Frame();
            frame.Line.Text.CopyTo(label);
            _ = frame.Music.Is("harbour") && player.Variable("coins") != null;
            director.Sequence(frame.HasCamera ? frame.Camera : null);
            _ = director.Output();
        }
        return GC.GetAllocatedBytesForCurrentThread() - before;
    }

    static Vector3 Vector(Vec3 point) => new((float)point.X, (float)point.Y, (float)point.Z);

    static Vector3 Turned(Quat turn, Vector3 way) => Vector3.Transform(way, new Quaternion((float)turn.X, (float)turn.Y, (float)turn.Z, (float)turn.W));

    static Quat Back(Quat turn) => turn with { W = -turn.W };

    // A point that is right of, above and ahead of cine's camera must be just so for Unity's, whose ahead is +Z.
    static void TheEnginesSeeTheSamePicture()
    {
        var random = new Random(1);
        double Any() => random.NextDouble() * 2 - 1;
        bool Near(Vector3 first, Vector3 second) => Vector3.Distance(first, second) < 1e-5;
        for (int round = 0; round < 100; round++)
        {
            var unit = Quaternion.Normalize(new Quaternion((float)Any(), (float)Any(), (float)Any(), (float)Any()));
            var turn = new Quat { X = unit.X, Y = unit.Y, Z = unit.Z, W = unit.W };
            var point = new Vec3 { X = Any(), Y = Any(), Z = Any() };
            Vector3 seen = Turned(Back(turn), Vector(point));
            Vector3 inUnity = Vector(UnityAxes.Point(point));
            Expect(Near(Turned(Back(UnityAxes.Camera(turn)), inUnity), seen with { Z = -seen.Z }));
            Vector3 ahead = Turned(turn, Vector3.UnitZ);
            Expect(Near(Turned(UnityAxes.Figure(turn), Vector3.UnitZ), ahead with { X = -ahead.X }));
            Expect(Near(Turned(GodotAxes.Figure(turn), -Vector3.UnitZ), ahead));
            Expect(Near(Turned(GodotAxes.Figure(turn), Vector3.UnitY), Turned(turn, Vector3.UnitY)));
            Expect(Near(Turned(UnityAxes.Camera(UnityAxes.Camera(turn)), Vector(point)), Turned(turn, Vector(point))));
        }
    }
}
