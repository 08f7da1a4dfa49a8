using System.Text;

namespace Parlor.Host;

/// <summary>How a C# name is spelled for clients.</summary>
public static class WireName
{
    /// <summary>`HitPoints` is `hit_points`, `HPBonus` is `hp_bonus`, and `Player2Score` is `player2_score`.</summary>
    public static string Of(string name)
    {
        var snake = new StringBuilder();
        for (int index = 0; index < name.Length; index++)
        {
            if (index > 0 && char.IsUpper(name[index]) && name[index - 1] != '_')
            {
                bool nextIsLower = index + 1 < name.Length && char.IsLower(name[index + 1]);
                if (!char.IsUpper(name[index - 1]) || nextIsLower) snake.Append('_');
            }
            snake.Append(char.ToLowerInvariant(name[index]));
        }
        return snake.ToString();
    }
}
