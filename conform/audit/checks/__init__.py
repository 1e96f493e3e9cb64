"""What audit can prove. Each check lists its doubts, and a finding with a doubt is a lead."""
