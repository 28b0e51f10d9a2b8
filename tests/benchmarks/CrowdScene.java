import java.util.ArrayList;
import processing.core.PApplet;
import processing.core.PImage;

/** The scene of crowd.py in Java Processing: the plain scan, a sprite and a label for each animal. */
public class CrowdScene extends PApplet {
  record Animal(boolean isWolf, int x, int y, String label) {}

  final ArrayList<Animal> animals = new ArrayList<>();
  PImage garden, rabbit, wolf;
  long began;

  public void settings() {
    size(800, 600);
  }

  public void setup() {
    frameRate(1000);
    imageMode(CENTER);
    textAlign(CENTER, CENTER);
    textSize(14);
    garden = loadImage(args[0] + "/background.png");
    rabbit = loadImage(args[0] + "/rabbit.png");
    wolf = loadImage(args[0] + "/wolf.png");
    for (int i = 1; i < args.length; i += 3) {
      int x = Integer.parseInt(args[i + 1]), y = Integer.parseInt(args[i + 2]);
      animals.add(new Animal(args[i].startsWith("W"), x, y, args[i]));
    }
  }

  public void draw() {
    image(garden, 400, 300);
    for (Animal animal : animals) {
      PImage picture = animal.isWolf ? wolf : rabbit;
      image(picture, animal.x, animal.y);
      fill(0);
      text(animal.label, animal.x, animal.y + picture.height / 2 + 8);
      for (Animal other : animals) {
        if (other.isWolf != animal.isWolf
            && dist(animal.x, animal.y, other.x, other.y) <= (animal.isWolf ? 120 : 175)) {
          throw new IllegalStateException("The scene's animals must be out of reach.");
        }
      }
    }
    if (frameCount == 100) {
      began = System.nanoTime();
    } else if (frameCount == 300) {
      System.out.println((System.nanoTime() - began) / 200 / 1e6);
      exit();
    }
  }

  public static void main(String[] args) {
    PApplet.main(CrowdScene.class, args);
  }
}
